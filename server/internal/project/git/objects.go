package git

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// objects reads the objects that are not loose through one process, which starts when the first is asked for.
type objects struct {
	loose *looseObjects

	mu      sync.Mutex
	command *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Reader
	err     error

	expected []request         // that will be read, and have not been asked for
	asked    []request         // whose answers are still to come, in order
	answers  map[string][]byte // until they are read
}

// request is for at most so many bytes of an object.
type request struct {
	id    string
	limit int
}

// readAhead is the most objects that git is asked for at a time. It works on them while the earlier ones are used,
// as waiting for each costs more than reading it. The pipe holds so many ids, or else it and git could wait for each other.
const readAhead = 32

// expect names objects in about the order in which they will be read, and the limit of those reads.
func (o *objects) expect(ids []string, limit int) {
	o.mu.Lock()
	defer o.mu.Unlock()
	listed := map[string]bool{}
	for _, id := range ids {
		if !listed[id] && !o.loose.has(id) {
			o.expected, listed[id] = append(o.expected, request{id, limit}), true
		}
	}
	o.askAhead()
}

// read gives at most limit bytes of an object. After one failure, git is asked for no more.
func (o *objects) read(id string, limit int) ([]byte, error) {
	if data, ok := o.loose.read(id, limit); ok {
		return data, nil
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	for wanted := (request{id, limit}); o.err == nil; o.receive() {
		if data, known := o.answers[id]; known {
			delete(o.answers, id)
			return data, nil
		}
		if o.askAhead(); !slices.Contains(o.asked, wanted) && !slices.Contains(o.expected, wanted) {
			o.ask([]request{wanted})
		}
	}
	return nil, o.err
}

func (o *objects) askAhead() {
	if n := min(readAhead-len(o.asked), len(o.expected)); n > 0 && len(o.asked) <= readAhead/2 {
		o.ask(o.expected[:n])
		o.expected = o.expected[n:]
	}
}

// What peek holds is bounded, as nobody may come to read it.
const (
	mostPeekedBytes   = 32 << 10
	mostPeekedObjects = 512
)

// peek gives the small ones of a few packed objects, and keeps them for read.
func (o *objects) peek(ids []string) (small [][]byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if ids = slices.DeleteFunc(ids, o.loose.has); len(ids) == 0 || len(ids) > CommitsAhead || len(o.answers) > mostPeekedObjects {
		return nil
	}
	requests := make([]request, len(ids))
	for i, id := range ids {
		requests[i] = request{id, mostPeekedBytes}
	}
	for o.ask(requests); len(o.asked) > 0 && o.err == nil; {
		o.receive()
	}
	for _, id := range ids {
		if data := o.answers[id]; len(data) < mostPeekedBytes && o.err == nil {
			small = append(small, data)
		} else {
			delete(o.answers, id)
		}
	}
	return small
}

// forget drops what was asked for and not read.
func (o *objects) forget() {
	o.mu.Lock()
	defer o.mu.Unlock()
	clear(o.answers)
}

func (o *objects) start() {
	if o.err == nil && o.in == nil {
		if o.in, o.err = o.command.StdinPipe(); o.err == nil {
			o.out, o.err = start(o.command)
		}
		o.answers = map[string][]byte{}
	}
}

func (o *objects) ask(requests []request) {
	if o.start(); o.err != nil {
		return
	}
	var lines []byte
	for _, r := range requests {
		lines = append(append(lines, r.id...), '\n')
	}
	_, err := o.in.Write(lines)
	o.asked = append(o.asked, requests...)
	o.fail(err)
}

// receive takes the next answer.
func (o *objects) receive() {
	if o.err != nil {
		return
	}
	next := o.asked[0]
	data, err := o.answer(next.id, next.limit)
	o.answers[next.id], o.asked = data, o.asked[1:]
	o.fail(err)
}

func (o *objects) fail(err error) {
	if err != nil {
		o.err = cmp.Or(o.stop(), err)
	}
}

func (o *objects) answer(id string, limit int) ([]byte, error) {
	header, err := o.out.ReadString('\n') // "ID TYPE SIZE", or "ID missing"
	if err != nil {
		return nil, err
	}
	size, err := strconv.Atoi(header[strings.LastIndexByte(header, ' ')+1 : len(header)-1])
	if err != nil {
		return nil, errors.New("the repository is damaged: git cannot read object " + id)
	}
	data := make([]byte, min(size, limit))
	if _, err = io.ReadFull(o.out, data); err == nil {
		_, err = o.out.Discard(size - len(data) + len("\n"))
	}
	return data, err
}

func (o *objects) stop() error {
	if o.command.Process == nil || o.command.ProcessState != nil {
		return nil
	}
	_ = o.in.Close()                  // which ends it
	_, _ = io.Copy(io.Discard, o.out) // once it has given all that it was asked for
	return explain(o.command, o.command.Wait())
}

func (o *objects) failure() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.err
}

func (o *objects) close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	_ = o.stop() // all that was read has been checked
}
