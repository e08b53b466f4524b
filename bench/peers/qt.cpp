// The watchlist in Qt Quick. The model and the clock are in C++, so a tick runs
// no JavaScript beyond the bindings of the roles that it changes.
#include <QAbstractListModel>
#include <QGuiApplication>
#include <QQuickItem>
#include <QQuickView>
#include <QSocketNotifier>

#include "workload.h"

class Quotes : public QAbstractListModel {
public:
	explicit Quotes(Workload workload) : workload(workload) {}

	void advance(int to) {
		tick = to;
		if (workload == TICK_ONE)
			emit dataChanged(index(TICKING_ROW), index(TICKING_ROW), {Price});
		else
			emit dataChanged(index(0), index(SHOWN_ROWS - 1), {Price, Change, Rising});
	}

	int rowCount(const QModelIndex &) const override { return workload == SCROLL ? LIST_ROWS : SHOWN_ROWS; }

	QHash<int, QByteArray> roleNames() const override {
		return {{Swatch, "swatch"}, {Symbol, "symbol"}, {Name, "name"}, {Price, "price"},
		        {Change, "change"}, {Rising, "rising"}, {Volume, "volume"}};
	}

	QVariant data(const QModelIndex &at, int role) const override {
		const int row = at.row(), changeTick = workload == TICK_ALL ? tick : 0;
		switch (role) {
		case Swatch: return QColor(swatches[row % SWATCH_COUNT]);
		case Symbol: return text(symbol_of(row));
		case Name: return text(name_of(row));
		case Price: return text(price_of(row, row == TICKING_ROW ? tick : changeTick));
		case Change: return text(change_of(row, changeTick));
		case Rising: return is_rising(row, changeTick);
		case Volume: return text(volume_of(row));
		default: return {};
		}
	}

private:
	enum Role { Swatch = Qt::UserRole, Symbol, Name, Price, Change, Rising, Volume };
	static QString text(const Label &label) { return QString::fromLatin1(label.text); }

	const Workload workload;
	int tick = 0;
};

int main(int argc, char **argv) {
	const Workload workload = parse_workload(argc, argv);
	QGuiApplication app(argc, argv);
	QFont font("Inter");
	font.setPixelSize(13);
	app.setFont(font);

	Quotes quotes(workload);
	QQuickView view;
	view.setColor(QColor(0x14161a));
	view.setResizeMode(QQuickView::SizeRootObjectToView);
	view.setGeometry(0, 0, WIDTH, HEIGHT);
	view.setInitialProperties({{"model", QVariant::fromValue<QObject *>(&quotes)}, {"spinning", workload == SPINNER}});
	view.setSource(QUrl::fromLocalFile(app.applicationDirPath() + "/watchlist.qml"));
	QQuickItem *list = view.rootObject();
	if (!list)
		return 1; // the view has said why
	QQuickItem *square = list->findChild<QQuickItem *>("square");

	int tick = 0;
	if (workload != IDLE) {
		auto *ticker = new QSocketNotifier(open_ticker(), QSocketNotifier::Read, &view);
		QObject::connect(ticker, &QSocketNotifier::activated, [&](QSocketDescriptor descriptor) {
			if (!take_tick(descriptor))
				return;
			tick++;
			if (workload == SCROLL)
				list->setProperty("contentY", tick * SCROLL_STEP);
			else if (workload == SPINNER)
				square->setRotation(tick * DEGREES_A_TICK % 360);
			else
				quotes.advance(tick);
		});
	}
	view.show();
	fprintf(stderr, "renderer=%s\n", view.rendererInterface()->graphicsApi() == QSGRendererInterface::Software ? "cpu" : "gpu");
	return app.exec();
}
