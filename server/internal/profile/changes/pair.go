package changes

import (
	"slices"
	"strings"
)

// A pass pairs items that have the same key, which is not "", and are alike.
type pass[T any] struct {
	key   func(T) string
	alike func(old, now T) bool
}

func exactly[T any](key func(T) string) pass[T] {
	return pass[T]{key, func(T, T) bool { return true }}
}

func join(parts ...string) string { return strings.Join(parts, "\x00") }

// mostRivals is how many items of one key an item is tried against.
const mostRivals = 100

// pair makes the passes in turn, the strictest first, and gives what is left of each side in its order.
func pair[T comparable](before, after []T, paired func(old, now T), passes ...pass[T]) (gone, added []T) {
	for _, p := range passes {
		if len(before) == 0 || len(after) == 0 {
			break
		}
		waiting, taken := map[string][]T{}, map[T]bool{}
		for _, old := range before {
			if key := p.key(old); key != "" {
				waiting[key] = append(waiting[key], old)
			}
		}
		after = slices.DeleteFunc(after, func(now T) bool {
			key := p.key(now)
			rivals := waiting[key]
			i := slices.IndexFunc(rivals[:min(len(rivals), mostRivals)], func(old T) bool { return p.alike(old, now) })
			if i >= 0 {
				paired(rivals[i], now)
				taken[rivals[i]] = true
				copy(rivals[1:], rivals[:i])
				waiting[key] = rivals[1:]
			}
			return i >= 0
		})
		before = slices.DeleteFunc(before, func(old T) bool { return taken[old] })
	}
	return before, after
}
