#!/bin/sh
# Needs Debian's scowl package, and JDK 25 or later on PATH.
set -eu
export LC_ALL=C
cd "$(dirname "$0")"
types=$(java --source 25 ListTypes.java)
echo "$types" | sort -u >jdk.txt
for list in english american british; do
	cat "/usr/share/dict/scowl/$list-words".[1-4]? "/usr/share/dict/scowl/$list-words.50"
done | grep -ax '[a-z][a-z][a-z]*' | sort -u >english.txt
