// Package quota counts what clients hold against named limits, and shares out time
// among them. Whoever is about to allocate asks first, so a refusal costs no memory.
package quota
