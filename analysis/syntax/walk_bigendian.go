//go:build !(386 || amd64 || arm || arm64 || loong64 || mips64le || mipsle || ppc64le || riscv64)

package syntax

// tree-sitter orders a subtree's fields otherwise on big-endian machines, where walk would follow wild pointers.
// This line stops such a build, and the compiler's message quotes it.
var _ int = "traitlens needs a little-endian machine"
