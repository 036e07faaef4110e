package exchange

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/runner/runtime/internal/files/store"
	"example.com/runner/runtime/internal/model/dispatch"
)

// Limits bound the calls of one command.
type Limits struct {
	Jobs, Calls, Tokens int
	// Thinking is the room that a call gets beyond its reply, since a model's thinking counts toward the limit.
	Thinking int
	// Time is that of one call.
	Time time.Duration
}

// Usage is what the calls of one command used. Where a back end does not count, tokens are guessed.
type Usage struct {
	Calls        int `json:"calls"`
	InputTokens  int `json:"inputTokens"`
	OutputTokens int `json:"outputTokens"`

	// reserved is what the calls under way may still use, and stopped is why no more are made.
	reserved int
	stopped  error
}

// Usage returns what has been used so far.
func (x *Exchange) Usage() Usage {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.usage
}

// Answer has a back end answer the requests: first tries side by side, then each second try alone.
// A call that fails is noted for the next pass. progress hears of each call that has ended.
func (x *Exchange) Answer(
	ctx context.Context, backend dispatch.Dispatcher, open []Open, limits Limits, progress func(string),
) error {
	done := 0
	for _, again := range []bool{false, true} {
		group, ctx := errgroup.WithContext(ctx)
		if group.SetLimit(limits.Jobs); again {
			group.SetLimit(1)
		}
		for _, o := range open {
			if (o.fault != nil) != again {
				continue
			}
			group.Go(func() error {
				reply, made, err := x.call(ctx, backend, o, limits)
				if err == nil {
					// Kept even after Ctrl-C, since it has been paid for.
					if err := store.WriteLocal(x.disk, o.Reply, []byte(reply.Text)); err != nil {
						return err
					}
				}
				x.mu.Lock()
				defer x.mu.Unlock()
				outcome := "answered"
				if done++; err != nil {
					x.failed[strings.TrimSuffix(o.Reply, ".reply.json")], outcome = err, err.Error()
				}
				if made && ctx.Err() == nil {
					progress(fmt.Sprintf("[%d/%d] %s %s: %s", done, len(open), o.Role, o.Name, outcome))
				}
				return ctx.Err()
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
	}
	return nil
}

// cutRetryFactor multiplies the limit for a reply that was cut off.
const cutRetryFactor = 3

// replyLimits returns the lowest limit with which a call is worth making, and the one that it would like.
func (o Open) replyLimits(thinking int) (least, wanted int) {
	reply := o.call.MaxTokens
	switch {
	case errors.Is(o.fault, dispatch.ErrTruncated), errors.Is(o.fault, io.ErrUnexpectedEOF):
		return reply + thinking + 1, cutRetryFactor * (reply + thinking)
	case errors.Is(o.fault, dispatch.ErrNoRoom):
		return reply, reply
	default:
		return reply, reply + thinking
	}
}

// call makes one call, if the limits leave room for all that it could use.
func (x *Exchange) call(
	ctx context.Context, backend dispatch.Dispatcher, o Open, limits Limits,
) (reply dispatch.Reply, made bool, err error) {
	least, wanted := o.replyLimits(limits.Thinking)
	x.mu.Lock()
	used := &x.usage
	left := limits.Tokens - used.InputTokens - used.OutputTokens - used.reserved - Tokens(o)
	o.call.MaxTokens = min(wanted, left)
	most := Tokens(o) + o.call.MaxTokens
	switch {
	case ctx.Err() != nil || used.stopped != nil:
		err = cmp.Or(ctx.Err(), used.stopped)
	case used.Calls >= limits.Calls:
		err = fmt.Errorf("the cap of %d calls was reached; raise max-calls=", limits.Calls)
	case left < least:
		err = fmt.Errorf("the cap of %d tokens was reached; raise max-tokens=", limits.Tokens)
	default:
		used.Calls, used.reserved = used.Calls+1, used.reserved+most
	}
	x.mu.Unlock()
	if err != nil {
		return reply, false, err
	}

	limited, cancel := context.WithTimeout(ctx, limits.Time)
	defer cancel()
	if reply, err = backend.Dispatch(limited, o.call); err != nil && limited.Err() != nil && ctx.Err() == nil {
		err = fmt.Errorf("no reply within %s; raise llm-timeout=", limits.Time)
	}
	if err == nil && reply.InputTokens+reply.OutputTokens == 0 {
		reply.InputTokens, reply.OutputTokens = Tokens(o), len(reply.Text)/BytesPerToken
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	x.usage.reserved -= most
	x.usage.InputTokens += reply.InputTokens
	x.usage.OutputTokens += reply.OutputTokens
	if errors.Is(err, dispatch.ErrUnusable) {
		x.usage.stopped = err
	}
	return reply, true, err
}
