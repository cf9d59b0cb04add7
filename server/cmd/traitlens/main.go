// Traitlens measures the style of Java code, at the command line and as a language server.
package main

import (
	"os"

	"github.com/traitlens/traitlens/server/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
