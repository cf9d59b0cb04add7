package javadoc

import (
	"slices"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"

	"github.com/traitlens/traitlens/analysis/measure"
)

// hierarchy looks up supertypes by their simple names: in a file, then in its project, then in the JDK.
type hierarchy struct {
	file    *measure.Digest
	project *outline // can be nil
	sought  []string // the names that were looked up in it

	of        *declaredType // the latest type that was asked about, with its answer
	ancestors []*knownType
	complete  bool
}

func (h *hierarchy) find(name string) *knownType {
	if t := typesIn.Of(h.file).byName[name]; t != nil {
		return t
	}
	if h.project != nil {
		h.sought = append(h.sought, name)
		if first, known := h.project.first[name]; known {
			return h.project.at(first)
		}
	}
	return jdkTypes()[name]
}

// ancestorsOf gives the supertypes that are known, at any distance, and whether that is all. The list is valid until the next call.
func (h *hierarchy) ancestorsOf(t *declaredType) (ancestors []*knownType, complete bool) {
	if t == h.of {
		return h.ancestors, h.complete
	}
	h.of, h.ancestors, h.complete = t, h.ancestors[:0], true
	for next, names := 0, t.supertypes; ; next++ {
		for _, name := range names {
			if found := h.find(name); found == nil || found.declaredType == t {
				h.complete = false
			} else if !slices.Contains(h.ancestors, found) {
				h.ancestors = append(h.ancestors, found)
			}
		}
		if next == len(h.ancestors) {
			return h.ancestors, h.complete
		}
		names = h.ancestors[next].supertypes
	}
}

// overrides reports whether a supertype other than Object has a method. A no is sure only if all supertypes are known.
func (h *hierarchy) overrides(owner *declaredType, method uint64) (yes, sure bool) {
	if owner == nil {
		return false, true
	}
	ancestors, complete := h.ancestorsOf(owner)
	return slices.ContainsFunc(ancestors, func(t *knownType) bool { return slices.Contains(t.methods, method) }), complete
}

// The JDK's types that programs often extend, and the methods that they then override, each with its number of parameters.
const jdkMethods = `Object toString0 equals1 hashCode0 clone0 finalize0
Record,Serializable,Cloneable
Comparable compareTo1
Comparator compare2
Runnable,Thread,TimerTask run0
Callable call0
AutoCloseable,Closeable close0
Iterable iterator0 forEach1 spliterator0
Iterator hasNext0 next0 remove0 forEachRemaining1
Throwable,Error,Exception,RuntimeException getMessage0 getLocalizedMessage0 getCause0 fillInStackTrace0
ActionListener,AbstractAction actionPerformed1
ChangeListener stateChanged1
ItemListener itemStateChanged1
KeyListener,KeyAdapter keyPressed1 keyReleased1 keyTyped1
MouseListener,MouseMotionListener,MouseAdapter mouseClicked1 mousePressed1 mouseReleased1 mouseEntered1 mouseExited1 mouseDragged1 mouseMoved1 mouseWheelMoved1
JFrame,JDialog,JPanel,JComponent,Canvas paint1 paintComponent1 update1 repaint0 dispose0 setVisible1 getPreferredSize0 getMinimumSize0 getMaximumSize0
Application init0 start1 stop0`

var jdkTypes = sync.OnceValue(func() map[string]*knownType {
	types := map[string]*knownType{}
	for line := range strings.Lines(jdkMethods) {
		fields := strings.Fields(line)
		var methods []uint64
		for _, method := range fields[1:] {
			last := len(method) - 1
			methods = append(methods, signature(xxhash.Sum64String(method[:last]), int(method[last]-'0')))
		}
		for name := range strings.SplitSeq(fields[0], ",") {
			types[name] = &knownType{declaredType: &declaredType{name: name}, methods: methods}
		}
	}
	return types
})
