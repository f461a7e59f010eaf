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
	QueuedChanges, QueuedEvents int64
	WaitingMail, FailedMail     int64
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
