/* The run's log of incidents. It is part of the state, so its size is fixed. */
#ifndef HL_CROWD_EVENTS_H
#define HL_CROWD_EVENTS_H

#include "base/memory.h"
#include "headland/sim.h"

typedef struct hl_event_log {
    uint32_t capacity;
    uint32_t *count; /* goes on past the capacity, which tells how many were lost */
    hl_event *events;
} hl_event_log;

/* Each body can add one event to the usual number. */
void hl_event_log_lay_out(hl_event_log *log, uint32_t bodies, hl_block *state);
/* At the agent's place, speed and roll. NULL when the log is full. */
hl_event *hl_event_log_add(hl_event_log *log, uint32_t tick, hl_event_kind kind,
                           const hl_agent *agent, int32_t other);

/* Logs a tractor whose roll passes the limit: once, until it has come well back. */
void hl_watch_roll(hl_event_log *log, uint32_t tick, const hl_agent *tractor, double limit_deg,
                   bool *is_at_risk);

#endif
