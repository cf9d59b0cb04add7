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

// objects reads objects through one process, which starts when the first is asked for.
type objects struct {
	mu      sync.Mutex
	command *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Reader
	err     error

	expected []string          // ids that will be read, and have not been asked for
	answers  map[string][]byte // until they are read
}

// readAhead is how many expected objects are asked for at once. Waking git for each costs more than reading it.
const readAhead = 32

// expect names objects in about the order in which they will be read, all with the same limit.
func (o *objects) expect(ids []string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	listed := map[string]bool{}
	for _, id := range ids {
		if !listed[id] {
			o.expected, listed[id] = append(o.expected, id), true
		}
	}
}

// read gives at most limit bytes of an object. After one failure, every read fails.
func (o *objects) read(id string, limit int) ([]byte, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.start()
	for o.err == nil {
		if data, known := o.answers[id]; known {
			delete(o.answers, id)
			return data, nil
		}
		ids := []string{id}
		if slices.Contains(o.expected, id) {
			ids = o.expected[:min(readAhead, len(o.expected))]
			o.expected = o.expected[len(ids):]
		}
		o.ask(ids, limit)
	}
	return nil, o.err
}

// What peek holds is bounded, as nobody may come to read it.
const (
	mostPeekedBytes   = 32 << 10
	mostPeekedObjects = 512
)

// peek gives the small ones of a few objects, and keeps them for read.
func (o *objects) peek(ids []string) (small [][]byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(ids) == 0 || len(ids) > CommitsAhead || len(o.answers) > mostPeekedObjects {
		return nil
	}
	if o.start(); o.err == nil {
		o.ask(ids, mostPeekedBytes)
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

// ask takes so few ids that the pipe holds them all, or else it and git could wait for each other.
func (o *objects) ask(ids []string, limit int) {
	_, err := io.WriteString(o.in, strings.Join(ids, "\n")+"\n")
	for _, id := range ids {
		if err == nil {
			o.answers[id], err = o.answer(id, limit)
		}
	}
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
