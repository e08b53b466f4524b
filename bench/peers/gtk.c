// The watchlist in GTK 4. Cells are inscriptions, whose size does not depend on
// their text, so a tick causes no layout; classes change only when they differ.
#include <glib-unix.h>
#include <gtk/gtk.h>

#include "workload.h"

static Workload workload;
static int tick;

// Rows

typedef struct {
	GtkWidget *box, *swatch;
	GtkInscription *symbol, *name, *price, *change, *volume;
} Row;

static GtkInscription *add_cell(Row *row, int width, float alignment) {
	GtkWidget *cell = g_object_new(GTK_TYPE_INSCRIPTION, "width-request", width, "xalign", alignment, "wrap-mode", PANGO_WRAP_WORD, NULL);
	gtk_box_append(GTK_BOX(row->box), cell);
	return GTK_INSCRIPTION(cell);
}

static Row *new_row(void) {
	Row *row = g_new(Row, 1);
	row->box = g_object_new(GTK_TYPE_BOX, "css-name", "quote", "spacing", 8, NULL);
	g_object_set_data_full(G_OBJECT(row->box), "row", row, g_free);
	row->swatch = g_object_new(GTK_TYPE_BOX, "width-request", 12, "height-request", 12, "valign", GTK_ALIGN_CENTER, NULL);
	gtk_box_append(GTK_BOX(row->box), row->swatch);
	row->symbol = add_cell(row, 80, 0);
	row->name = add_cell(row, -1, 0);
	row->price = add_cell(row, 100, 1);
	row->change = add_cell(row, 80, 0.5);
	row->volume = add_cell(row, 128, 1);
	gtk_widget_set_hexpand(GTK_WIDGET(row->name), TRUE);
	gtk_widget_set_valign(GTK_WIDGET(row->change), GTK_ALIGN_CENTER);
	return row;
}

static void set_class(GtkWidget *widget, const char *class) {
	if (!gtk_widget_has_css_class(widget, class))
		gtk_widget_set_css_classes(widget, (const char *[]){class, NULL});
}

static void show_quote(Row *row, int index, int when) {
	gtk_inscription_set_text(row->price, price_of(index, when).text);
	gtk_inscription_set_text(row->change, change_of(index, when).text);
	set_class(GTK_WIDGET(row->change), is_rising(index, when) ? "rising" : "falling");
}

static void show_row(Row *row, int index) {
	set_class(row->swatch, (char[]){'a' + index % SWATCH_COUNT, 0});
	gtk_inscription_set_text(row->symbol, symbol_of(index).text);
	gtk_inscription_set_text(row->name, name_of(index).text);
	gtk_inscription_set_text(row->volume, volume_of(index).text);
	show_quote(row, index, 0);
}

// A column of rows, for all workloads but scroll

static Row *column[SHOWN_ROWS];

static gboolean update_column(int ticker, GIOCondition condition, gpointer unused) {
	if (!take_tick(ticker))
		return G_SOURCE_CONTINUE;
	tick++;
	if (workload == TICK_ONE)
		gtk_inscription_set_text(column[TICKING_ROW]->price, price_of(TICKING_ROW, tick).text);
	else
		for (int i = 0; i < SHOWN_ROWS; i++)
			show_quote(column[i], i, tick);
	return G_SOURCE_CONTINUE;
}

static GtkWidget *new_column(void) {
	GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
	for (int i = 0; i < SHOWN_ROWS; i++) {
		show_row(column[i] = new_row(), i);
		gtk_box_append(GTK_BOX(box), column[i]->box);
	}
	// The priority is below that of drawing, so that ticks cannot starve it.
	if (workload == TICK_ONE || workload == TICK_ALL)
		g_unix_fd_add_full(G_PRIORITY_DEFAULT_IDLE, open_ticker(), G_IO_IN, update_column, NULL, NULL);
	return box;
}

// A list whose model stores nothing

typedef GObject Quotes;
typedef GObjectClass QuotesClass;

static GType item_type(GListModel *model) { return G_TYPE_OBJECT; }
static guint item_count(GListModel *model) { return LIST_ROWS; }
static gpointer item_at(GListModel *model, guint index) { return index < LIST_ROWS ? g_object_new(G_TYPE_OBJECT, NULL) : NULL; }

static void implement_list(GListModelInterface *list) {
	list->get_item_type = item_type;
	list->get_n_items = item_count;
	list->get_item = item_at;
}

G_DEFINE_TYPE_WITH_CODE(Quotes, quotes, G_TYPE_OBJECT, G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, implement_list))
static void quotes_class_init(QuotesClass *class) {}
static void quotes_init(Quotes *quotes) {}

static void set_up_item(GtkListItemFactory *factory, GtkListItem *item) {
	g_object_set(item, "activatable", FALSE, "child", new_row()->box, NULL);
}

static void bind_item(GtkListItemFactory *factory, GtkListItem *item) {
	show_row(g_object_get_data(G_OBJECT(gtk_list_item_get_child(item)), "row"), gtk_list_item_get_position(item));
}

static gboolean scroll(GtkWidget *scroller, GdkFrameClock *clock, gpointer unused) {
	gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scroller)), ++tick * SCROLL_STEP);
	return G_SOURCE_CONTINUE;
}

static GtkWidget *new_list(void) {
	GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
	g_object_connect(factory, "signal::setup", set_up_item, NULL, "signal::bind", bind_item, NULL, NULL);
	GtkSelectionModel *model = GTK_SELECTION_MODEL(gtk_no_selection_new(g_object_new(quotes_get_type(), NULL)));
	GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
	                                   "vscrollbar-policy", GTK_POLICY_EXTERNAL, "child", gtk_list_view_new(model, factory), NULL);
	gtk_widget_add_tick_callback(scroller, scroll, NULL, NULL);
	return scroller;
}

// A square that turns by drawing, with no new style or layout

typedef GtkWidget Square;
typedef GtkWidgetClass SquareClass;

static void draw_square(GtkWidget *square, GtkSnapshot *snapshot) {
	GskRoundedRect outline;
	gsk_rounded_rect_init_from_rect(&outline, &GRAPHENE_RECT_INIT(-12, -12, 24, 24), 4);
	gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(12, 12));
	gtk_snapshot_rotate(snapshot, tick * DEGREES_A_TICK % 360);
	gtk_snapshot_push_rounded_clip(snapshot, &outline);
	gtk_snapshot_append_color(snapshot, &(GdkRGBA){0x4d / 255.0, 0xa3 / 255.0, 1, 1}, &outline.bounds);
	gtk_snapshot_pop(snapshot);
}

static gboolean turn(GtkWidget *square, GdkFrameClock *clock, gpointer unused) {
	tick++;
	gtk_widget_queue_draw(square);
	return G_SOURCE_CONTINUE;
}

G_DEFINE_TYPE(Square, square, GTK_TYPE_WIDGET)
static void square_class_init(SquareClass *class) { class->snapshot = draw_square; }
static void square_init(Square *square) { gtk_widget_add_tick_callback(square, turn, NULL, NULL); }

static GtkWidget *with_square(GtkWidget *content) {
	GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", content, NULL);
	gtk_overlay_add_overlay(GTK_OVERLAY(overlay), g_object_new(square_get_type(), "width-request", 24, "height-request", 24,
	                                                           "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL));
	return overlay;
}

// The window

static void load_style(void) {
	GString *css = g_string_new(
		"window, listview { font: 13px Inter; color: #e6e8eb; background: #14161a }"
		"listview > row { padding: 0; min-height: 0 }"
		"quote { padding: 0 8px; min-height: 20px }"
		".rising, .falling { border-radius: 8px; background: #9b2c2c }"
		".rising { background: #1b6e3c }");
	for (int i = 0; i < SWATCH_COUNT; i++)
		g_string_append_printf(css, ".%c { background: #%06x }", 'a' + i, swatches[i]);
	GtkCssProvider *provider = gtk_css_provider_new();
	gtk_css_provider_load_from_data(provider, css->str, css->len);
	gtk_style_context_add_provider_for_display(gdk_display_get_default(), GTK_STYLE_PROVIDER(provider), GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
	g_string_free(css, TRUE);
}

int main(int argc, char **argv) {
	workload = parse_workload(argc, argv);
	gtk_init();
	load_style();
	GtkWidget *content = workload == SCROLL ? new_list() : new_column();
	GtkWindow *window = g_object_new(GTK_TYPE_WINDOW, "decorated", FALSE, "default-width", WIDTH, "default-height", HEIGHT,
	                                 "child", workload == SPINNER ? with_square(content) : content, NULL);
	gtk_window_present(window);
	fprintf(stderr, "renderer=%s\n", GSK_IS_CAIRO_RENDERER(gtk_native_get_renderer(GTK_NATIVE(window))) ? "cpu" : "gpu");
	g_main_loop_run(g_main_loop_new(NULL, FALSE));
}
