package blog

// RedisHealth is the state of the database and its queues.
type RedisHealth struct {
	IsUp                 bool
	Version              string // empty if Redis will not tell of itself
	UsedBytes, MostBytes int64  // MostBytes is 0 without a limit
	IsFull               bool
	IsAppendOnly, Evicts bool
	Replicas             int64
	LacksReplica         bool

	Articles                    int64
	QueuedChanges, OutboxEvents int64
	QueuedEvents                int64 // events of comments that have yet to become mail
	WaitingMail, FailedMail     int64
	Jobs                        []JobCount
}

// JobCount counts the jobs of one kind. Those that are running count as waiting.
type JobCount struct {
	Kind            string
	Waiting, Failed int64
}

// AllJobs adds up the kinds.
func (h RedisHealth) AllJobs() (all JobCount) {
	for _, count := range h.Jobs {
		all.Waiting, all.Failed = all.Waiting+count.Waiting, all.Failed+count.Failed
	}
	return all
}

// Health is the state of one instance and of what it depends on.
type Health struct {
	RedisHealth
	Indexed                int64
	IsIndexBroken          bool
	CacheHits, CacheMisses int64
	CacheBytes             int64
	Backups                Backups
}
