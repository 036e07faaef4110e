package cli

import (
	"fmt"
	"os"
	"runtime/metrics"
	"slices"
	"sync"
	"time"
)

// What a policy's own CUE, expressions and templates may use in one command. The built-in ones need
// under a hundredth of either.
const (
	policyTime  = 10 * time.Second
	policyBytes = 512 << 20
)

// watchdog ends the process when an evaluation runs away, since CUE cannot be cancelled.
type watchdog struct {
	// time and bytes are the limits, and fail is told which was passed.
	time  time.Duration
	bytes uint64
	fail  func(message string)

	start sync.Once
	mu    sync.Mutex
	// places are where the evaluations under way were written. heap is what was in use before them.
	places []string
	heap   uint64
	spent  time.Duration
}

func (c *cli) watchdog() *watchdog {
	return &watchdog{time: policyTime, bytes: policyBytes, fail: func(message string) {
		c.fail(usagef("%s", message))
		os.Exit(c.exitCode(exitUsage))
	}}
}

func heapBytes() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64() + sample[1].Value.Uint64()
}

func (d *watchdog) watch(place string) (done func()) {
	d.start.Do(func() { d.heap = heapBytes(); go d.patrol() })
	d.mu.Lock()
	defer d.mu.Unlock()
	d.places = append(d.places, place)
	return func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		i := slices.Index(d.places, place)
		d.places = slices.Delete(d.places, i, i+1)
	}
}

// patrol adds up time in ticks, so that many short evaluations count and a suspended process does not.
func (d *watchdog) patrol() {
	const tick, restful = 10 * time.Millisecond, 100
	idle := 0
	for range time.Tick(tick) {
		heap, over := heapBytes(), ""
		d.mu.Lock()
		if len(d.places) == 0 {
			// A second's rest ends a command, as between the calls to a server.
			if d.heap, idle = heap, idle+1; idle > restful {
				d.spent = 0
			}
		} else if d.spent, idle = d.spent+tick, 0; d.spent > d.time {
			over = fmt.Sprintf("%s: the policy ran for more than %s", d.places[0], d.time)
		} else if heap > d.heap+d.bytes {
			over = fmt.Sprintf("%s: the policy took more than %d MiB", d.places[0], d.bytes>>20)
		}
		d.mu.Unlock()
		if over != "" {
			d.fail(over + " and was stopped; look there for a loop or a value that grows without end")
			return
		}
	}
}
