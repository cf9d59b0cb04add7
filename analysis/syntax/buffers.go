package syntax

// WithRoom empties a buffer, or replaces it if it cannot hold n values. It does not use slices.Grow,
// which zeroes a large array in one step that cannot be preempted, and so holds up the garbage collector.
func WithRoom[T any](buffer []T, n int) []T {
	if cap(buffer) < n {
		return make([]T, 0, n+n/4)
	}
	return buffer[:0]
}

// Zeroed gives n zero values, in buffer if there is room. It also writes to new memory: a page that is
// first read costs a second fault, which stops every core.
func Zeroed[T any](buffer []T, n int) []T {
	buffer = WithRoom(buffer, n)[:n]
	clear(buffer)
	return buffer
}
