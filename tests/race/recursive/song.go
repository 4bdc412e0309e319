package main

import (
	"bufio"
	"fmt"
	"os"
)

var song [100001]int
var memo [100001][5]int

func effort(from, to int) int {
	switch {
	case from == to:
		return 1
	case from == 0:
		return 2
	case from-to == 2 || to-from == 2:
		return 4
	}
	return 3
}

func least(at, last, other int) int {
	if song[at] != 0 && memo[at][other] == 0 {
		best := effort(last, song[at]) + least(at+1, song[at], other)
		if swap := effort(other, song[at]) + least(at+1, song[at], last); swap < best {
			best = swap
		}
		memo[at][other] = best
	}
	return memo[at][other]
}

func main() {
	words := bufio.NewScanner(os.Stdin)
	words.Split(bufio.ScanWords)
	for at := 0; words.Scan(); at++ {
		song[at] = int(words.Text()[0] - '0')
	}
	fmt.Println(least(0, 0, 0))
}
