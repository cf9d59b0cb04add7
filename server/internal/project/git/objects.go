package git

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"os/exec"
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
}

// read gives at most limit bytes of an object. After one failure, every read fails.
func (o *objects) read(id string, limit int) ([]byte, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.err == nil && o.in == nil {
		if o.in, o.err = o.command.StdinPipe(); o.err == nil {
			o.out, o.err = start(o.command)
		}
	}
	if o.err != nil {
		return nil, o.err
	}
	data, err := o.ask(id, limit)
	if err != nil {
		o.err = cmp.Or(o.stop(), err)
	}
	return data, o.err
}

func (o *objects) ask(id string, limit int) ([]byte, error) {
	if _, err := io.WriteString(o.in, id+"\n"); err != nil {
		return nil, err
	}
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
	_ = o.in.Close() // which ends it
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
