# The watchlist of bench/watchlist in Qt Quick and GTK 4, for bench/onscreen to run.

OUT := ../../out/peers
FLAGS := -O2 -Wall

all: $(OUT)/gtk $(OUT)/qt $(OUT)/watchlist.qml

$(OUT)/gtk: gtk.c workload.h | $(OUT)
	$(CC) $(FLAGS) -o $@ $< $(shell pkg-config --cflags --libs gtk4)

$(OUT)/qt: qt.cpp workload.h | $(OUT)
	$(CXX) $(FLAGS) -std=c++17 -fPIC -o $@ $< $(shell pkg-config --cflags --libs Qt6Quick)

$(OUT)/watchlist.qml: watchlist.qml | $(OUT)
	cp $< $@

$(OUT):
	mkdir -p $@
