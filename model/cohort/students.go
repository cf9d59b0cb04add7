package cohort

import (
	_ "embed"
	"fmt"
	"sync"

	"github.com/go-json-experiment/json"
)

// StudentsName is the name of the default cohort.
const StudentsName = "students"

//go:generate go run ../../server/internal/students ../../../shared/data students.json

//go:embed students.json
var students []byte

var studentsOnce = sync.OnceValue(parseStudents)

// Students is the default cohort: three courses, which weigh the same. It is parsed on first use.
func Students() *Cohort { return studentsOnce() }

// parseStudents is on the way to the first lens. It takes the faster decoder and skips Load's checks,
// which a test makes.
func parseStudents() *Cohort {
	c := &Cohort{Name: StudentsName}
	if err := json.Unmarshal(students, &stored{Cohort: c}); err != nil {
		panic(fmt.Sprintf("the embedded cohort is damaged: %v", err))
	}
	return c
}
