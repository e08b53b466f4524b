// The workloads and their data, which are those of bench/watchlist.
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/timerfd.h>
#include <unistd.h>

enum { WIDTH = 1280, HEIGHT = 800, SHOWN_ROWS = 40, LIST_ROWS = 100000, TICKING_ROW = 7, SCROLL_STEP = 7, DEGREES_A_TICK = 6 };

typedef enum { IDLE, TICK_ONE, TICK_ALL, SCROLL, SPINNER } Workload;

static Workload parse_workload(int argc, char **argv) {
	const char *names[] = {"idle", "tick-one", "tick-all", "scroll", "spinner"};
	for (int w = IDLE; argc == 2 && w <= SPINNER; w++)
		if (strcmp(argv[1], names[w]) == 0)
			return (Workload)w;
	fprintf(stderr, "usage: %s idle|tick-one|tick-all|scroll|spinner\n", argv[0]);
	exit(2);
}

// open_ticker returns a descriptor that is readable 60 times a second. The
// toolkits' own timers count whole milliseconds, and so cannot keep that rate.
static int open_ticker(void) {
	struct timespec period = {0, 1000000000 / 60};
	struct itimerspec schedule = {period, period};
	int ticker = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK);
	timerfd_settime(ticker, 0, &schedule, NULL);
	return ticker;
}

static bool take_tick(int ticker) {
	uint64_t ticks;
	return read(ticker, &ticks, sizeof ticks) > 0;
}

// A row's values are functions of its index, and of the tick at which they last changed.

typedef struct { char text[48]; } Label;

enum { SWATCH_COUNT = 8 };
static const uint32_t swatches[SWATCH_COUNT] = {0xe6194b, 0x3cb44b, 0xffe119, 0x4363d8, 0xf58231, 0x911eb4, 0x46f0f0, 0xf032e6};

static Label symbol_of(int row) {
	Label label = {""};
	for (int i = 0, letters = row * 7919 + 1234; i < 4; i++, letters /= 26)
		label.text[i] = 'A' + letters % 26;
	return label;
}

static Label name_of(int row) {
	const char *regions[] = {"Northern", "Pacific", "Atlas", "Vertex", "Granite", "Helios", "Meridian"};
	const char *sectors[] = {"Energy", "Robotics", "Foods", "Logistics", "Biotech"};
	Label label;
	snprintf(label.text, sizeof label.text, "%s %s Holdings %d", regions[row % 7], sectors[row % 5], row);
	return label;
}

static Label price_of(int row, int tick) {
	div_t price = div(1000 + row * 7919 % 80000 + tick * 37 % 10000, 100);
	Label label;
	snprintf(label.text, sizeof label.text, "%d.%02d", price.quot, price.rem);
	return label;
}

static int basis_points(int row, int tick) { return (row * 137 + tick * 3) % 1000 - 500; }

static bool is_rising(int row, int tick) { return basis_points(row, tick) >= 0; }

static Label change_of(int row, int tick) {
	div_t percent = div(abs(basis_points(row, tick)), 100);
	Label label;
	snprintf(label.text, sizeof label.text, "%c%d.%02d%%", is_rising(row, tick) ? '+' : '-', percent.quot, percent.rem);
	return label;
}

static Label volume_of(int row) {
	div_t volume = div(1000 + row * 4513 % 900000, 1000);
	Label label;
	snprintf(label.text, sizeof label.text, "%d,%03d", volume.quot, volume.rem);
	return label;
}
