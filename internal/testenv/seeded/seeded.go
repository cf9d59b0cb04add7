// Package seeded makes the property tests that import it repeatable. The flag -rapid.seed gives another seed.
package seeded

import (
	"flag"

	_ "pgregory.net/rapid" // defines the flag
)

var _ = flag.Set("rapid.seed", "1")
