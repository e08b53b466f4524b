// Package quota counts what clients hold against named limits. Whoever is about
// to allocate asks first, so a refusal costs no memory.
package quota
