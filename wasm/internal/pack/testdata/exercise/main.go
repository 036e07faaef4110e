// Exercise leaves and resumes functions in each way that Go's runtime has.
package main

import (
	"fmt"
	"iter"
	"maps"
	"runtime"
	"slices"
	"strconv"
)

// deep outgrows its stack many times, and needs its own slots after each.
func deep(n int, above *int) int {
	here := n
	if n == 0 {
		runtime.GC()
		return *above
	}
	return deep(n-1, &here)%1009 + here + *above
}

func recovered(fail func()) (cause any) {
	defer func() { cause = recover() }()
	deep(200, new(int))
	fail()
	return nil
}

func squares(yield func(int) bool) {
	for n := 0; yield(n * n); n++ {
		if n%3 == 0 {
			runtime.Gosched()
		}
	}
}

func main() {
	fmt.Println(deep(20000, new(int)))

	words := map[string][]int{}
	for n := range 200000 {
		key := strconv.Itoa(n % 977)
		words[key] = append(slices.Clone(words[key]), n)
	}
	fmt.Println(slices.Sorted(maps.Keys(words))[500], len(words["7"]))

	var nowhere *struct{ n int }
	fmt.Println(recovered(func() { nowhere.n++ }))
	fmt.Println(recovered(func() { words["7"][len(words)]++ }))
	fmt.Println(recovered(func() { panic(recovered(func() { panic("inner") })) }))

	sums := make(chan int)
	for worker := range 3 {
		go func() { sums <- deep(1000*worker, &worker) }()
	}
	fmt.Println(<-sums + <-sums + <-sums)

	next, stop := iter.Pull(squares)
	defer stop()
	for range 5 {
		fmt.Println(next())
	}
}
