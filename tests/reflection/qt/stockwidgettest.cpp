// Qt's own widgets, as code that was written with no thought of Inspeqt.

#include "reflection/qt/editing.h"

#include <inspeqt/inspector.h>
#include <inspeqt/json.h>

#include <QtWidgets>

using namespace inspeqt;
using Qt::StringLiterals::operator""_s;

namespace {

constexpr bool isQt612 = QT_VERSION >= QT_VERSION_CHECK(6, 12, 0);

using Factory = std::function<std::unique_ptr<QWidget>()>;

/// Gives a widget something to show, so that more of its properties can change.
void populate(QWidget* widget)
{
    const QStringList items{u"a"_s, u"b"_s};
    if (auto* combo = qobject_cast<QComboBox*>(widget); combo && combo->count() == 0)
        combo->addItems(items);
    // Qt 6.12 crashes when the preview of a view with no columns is hidden.
    if (auto* columns = qobject_cast<QColumnView*>(widget))
        columns->setModel(new QStringListModel(items, widget));
    for (const QString& item : items) {
        if (auto* list = qobject_cast<QListWidget*>(widget))
            list->addItem(item);
        else if (auto* bar = qobject_cast<QTabBar*>(widget))
            bar->addTab(item);
        else if (auto* tabs = qobject_cast<QTabWidget*>(widget))
            tabs->addTab(new QWidget, item);
        else if (auto* stack = qobject_cast<QStackedWidget*>(widget))
            stack->addWidget(new QWidget);
        else if (auto* box = qobject_cast<QToolBox*>(widget))
            box->addItem(new QWidget, item);
    }
}

template <class Widget>
Factory factory()
{
    return [] {
        std::unique_ptr<QWidget> widget;
        if constexpr (std::is_same_v<Widget, QHeaderView>)
            widget = std::make_unique<Widget>(Qt::Horizontal);
        else if constexpr (std::is_same_v<Widget, QRubberBand>)
            widget = std::make_unique<Widget>(QRubberBand::Rectangle);
        else if constexpr (std::is_same_v<Widget, QSizeGrip>)
            widget = std::make_unique<Widget>(nullptr);
        else
            widget.reset(new Widget);
        populate(widget.get());
        return widget;
    };
}

template <class... Widgets>
void addRows()
{
    QTest::addColumn<Factory>("create");
    ((QTest::newRow(Widgets::staticMetaObject.className()) << factory<Widgets>()), ...);
}

void addStockWidgets()
{
    addRows<QCalendarWidget, QCheckBox, QColorDialog, QColumnView, QComboBox, QCommandLinkButton,
            QDateEdit, QDateTimeEdit, QDial, QDialog, QDialogButtonBox, QDockWidget, QDoubleSpinBox,
            QErrorMessage, QFileDialog, QFocusFrame, QFontComboBox, QFontDialog, QFrame,
            QGraphicsView, QGroupBox, QHeaderView, QInputDialog, QKeySequenceEdit, QLCDNumber,
            QLabel, QLineEdit, QListView, QListWidget, QMainWindow, QMdiArea, QMdiSubWindow, QMenu,
            QMenuBar, QMessageBox, QPlainTextEdit, QProgressBar, QProgressDialog, QPushButton,
            QRadioButton, QRubberBand, QScrollArea, QScrollBar, QSizeGrip, QSlider, QSpinBox,
            QSplashScreen, QSplitter, QStackedWidget, QStatusBar, QTabBar, QTabWidget, QTableView,
            QTableWidget, QTextBrowser, QTextEdit, QTimeEdit, QToolBar, QToolBox, QToolButton,
            QTreeView, QTreeWidget, QUndoView, QWidget, QWizard, QWizardPage>();
}

/// Each property by its name, as the class has it at last.
QList<QMetaProperty> propertiesOf(const QObject& object)
{
    const QMetaObject& metaObject = *object.metaObject();
    QList<QMetaProperty> properties;
    for (int i = 0; i < metaObject.propertyCount(); ++i) {
        if (metaObject.indexOfProperty(metaObject.property(i).name()) == i)
            properties << metaObject.property(i);
    }
    return properties;
}

/// Every writable property, read by Qt alone.
QVariantMap stateOf(const QWidget& widget)
{
    QVariantMap state;
    for (const QMetaProperty& property : propertiesOf(widget)) {
        QVariant value = property.isWritable() ? property.read(&widget) : QVariant();
        // Qt 6.12 does not always give the same QIcon twice.
        if (value.typeId() == QMetaType::QIcon && isQt612)
            value = value.value<QIcon>().pixmap(16).toImage();
        else if (value.typeId() == QMetaType::QIcon)
            value = value.value<QIcon>().cacheKey();
        else if (value.typeId() == QMetaType::QPixmap)
            value = value.value<QPixmap>().cacheKey();
        else if (value.typeId() == QMetaType::QCursor)
            value = static_cast<int>(value.value<QCursor>().shape());
        state[QLatin1String(property.name())] = value;
    }
    // A window that has once been shown has a frame, which moves this but not `geometry`.
    state.remove(u"pos"_s);
    state[u"font mask"_s] = widget.font().resolveMask();
    state[u"palette mask"_s] = widget.palette().resolveMask();
    return state;
}

QStringList differences(const QVariantMap& before, const QVariantMap& after)
{
    QStringList names = before.keys();
    names.removeIf([&](const QString& name) { return before[name] == after[name]; });
    return names;
}

std::vector<std::string> textsToTry(const PropertyHandle& handle)
{
    std::vector<std::string> texts;
    for (const Enumerator& enumerator : handle.type()->enumerators())
        texts.push_back(enumerator.name);
    if (handle.type()->kind() == TypeKind::Bool)
        return {"true", "false"};
    if (handle.type()->kind() == TypeKind::Integer || handle.type()->kind() == TypeKind::Real)
        return {"1", "2", "0", "300"};
    if (handle.type()->kind() == TypeKind::Array)
        return {"(a)"};
    if (handle.type()->kind() == TypeKind::String)
        return {"b", "2001-02-03", "04:05", "2001-02-03T04:05"};
    return texts;
}

/// Tries values, for the whole or for a part, until one makes an undo record.
bool change(Editing& editing, const PropertyHandle& handle)
{
    if (handle.isReadOnly())
        return false;
    const auto isTaken = [&](const Result& result) { return result && !editing.records.empty(); };
    QPixmap pixmap(3, 3);
    pixmap.fill(Qt::red);
    if (handle.type() == &typeOf<QPixmap>())
        return isTaken(handle.setValue(pixmap));
    if (handle.type() == &typeOf<QIcon>())
        return isTaken(handle.setValue(QIcon(pixmap)));
    if (handle.path() == "styleSheet")
        return isTaken(handle.setText("* { color: red }"));
    return std::ranges::any_of(
               textsToTry(handle),
               [&](const std::string& text) { return isTaken(handle.setText(text)); })
        || std::ranges::any_of(handle.type()->properties(), [&](const Property& part) {
               return change(editing, handle.member(part.name()));
           });
}

/// The paths of the rows under `parent`. It reads every cell down to the parts of a property.
void look(QAbstractItemModel& model, const QModelIndex& parent, QStringList& paths)
{
    if (model.canFetchMore(parent))
        model.fetchMore(parent);
    for (int row = 0; row < model.rowCount(parent); ++row) {
        const QModelIndex index = model.index(row, 0, parent);
        static_cast<void>(index.siblingAtColumn(1).data());
        const QString path = index.data(Inspector::PathRole).toString();
        paths << path;
        if (!path.contains(u'.'))
            look(model, index, paths);
    }
}

/// The edits that Qt gives no way to take back in full. docs/qt-objects.md lists the same.
bool isPreventedByQt(const QWidget& widget, const QByteArray& property)
{
    static const std::pair<const char*, const char*> cases[] = {
        {"QProgressBar", "minimum"},  {"QProgressBar", "value"},   {"QProgressDialog", "minimum"},
        {"QProgressDialog", "value"}, {"QRadioButton", "checked"}, {"QTextBrowser", "source"},
        {"QComboBox", "maxCount"},
    };
    return std::ranges::any_of(cases, [&](const auto& known) {
        return widget.inherits(known.first) && property == known.second;
    });
}

} // namespace

class StockWidgetTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void eachDesignablePropertyHasOneRowAndLookingChangesNothing_data() { addStockWidgets(); }
    void eachDesignablePropertyHasOneRowAndLookingChangesNothing()
    {
        QFETCH(const Factory, create);
        const std::unique_ptr<QWidget> widget = create();
        // Qt polishes and lays out a widget when it is first asked for its size hint.
        widget->sizeHint();
        const QVariantMap before = stateOf(*widget);
        QTest::failOnWarning(QRegularExpression(u"."_s));

        Inspector panel;
        panel.setObject(widget.get());
        QStringList paths;
        look(*panel.model(), {}, paths);
        for (const QMetaProperty& property : propertiesOf(*widget)) {
            const qsizetype rows = paths.count(QLatin1String(property.name()));
            QVERIFY2(rows == (property.isDesignable() ? 1 : 0), property.name());
            QVERIFY2(!property.isDesignable()
                         || panel.handle(property.name()).type()->kind() != TypeKind::Opaque,
                     property.name());
            QVERIFY2(!property.isWritable() || !panel.handle(property.name()).isReadOnly(),
                     property.name());
        }
        QCOMPARE(differences(before, stateOf(*widget)), QStringList());
        QCOMPARE(panel.undoStack()->count(), 0);
    }

    void aWidgetsOwnTextAndJsonChangeNothing_data() { addStockWidgets(); }
    void aWidgetsOwnTextAndJsonChangeNothing()
    {
        QFETCH(const Factory, create);
        const std::unique_ptr<QWidget> widget = create();
        widget->sizeHint();
        const QVariantMap before = stateOf(*widget);
        const Editing editing(*widget);
        IQ_VERIFY_OK(editing[""].setText(editing[""].text()));
        Result saving;
        IQ_VERIFY_OK(fromJson(toJson(*widget, &saving), *widget));
        QVERIFY(editing.records.empty());
        QCOMPARE(differences(before, stateOf(*widget)), QStringList());
    }

    void undoGivesEveryValueBackOrSaysSo_data() { addStockWidgets(); }
    void undoGivesEveryValueBackOrSaysSo()
    {
        QFETCH(const Factory, create);
        std::unique_ptr<QWidget> widget = create();
        QStringList faults;
        int edits = 0;
        for (const QMetaProperty& property : propertiesOf(*widget)) {
            // Qt 6.12 crashes when a dock with no main window is given a location.
            if (!property.isDesignable() || !property.isWritable()
                || (isQt612 && QByteArray(property.name()) == "dockLocation"))
                continue;
            const QVariantMap before = stateOf(*widget);
            Editing editing(*widget);
            edits += change(editing, editing[property.name()]) ? 1 : 0;
            const Result undone = editing.undoAll();
            const QStringList lost = differences(before, stateOf(*widget));
            const bool isExcused = !undone && isPreventedByQt(*widget, property.name());
            if ((!undone || !lost.isEmpty()) && !isExcused)
                faults << u"%1 leaves [%2] %3"_s.arg(QLatin1String(property.name()),
                                                     lost.join(u' '),
                                                     QString::fromStdString(undone.message()));
            if (!lost.isEmpty())
                widget = create();
        }
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join(u'\n')));
        QVERIFY(edits > 25);
    }

    void undoSaysThatAnExclusiveButtonStaysChecked()
    {
        QWidget parent;
        QRadioButton first(&parent);
        const QRadioButton second(&parent);
        Editing editing(first);
        IQ_VERIFY_OK(editing["checked"].setValue(true));
        IQ_VERIFY_FAILS(editing.undoAll(), "checked: it could not be restored; it is true");
    }

    void undoSaysThatAComboBoxLostItsCurrentItem()
    {
        QComboBox box;
        populate(&box);
        Editing editing(box);
        IQ_VERIFY_OK(editing["maxCount"].setValue(0));
        IQ_VERIFY_FAILS(editing.undoAll(), "could not be restored");
        QCOMPARE(box.maxCount(), std::numeric_limits<int>::max());
    }

    void undoRestoresWhatASetterAlsoChanged()
    {
        QSpinBox box;
        box.setValue(80);
        Editing editing(box);
        IQ_VERIFY_OK(editing["maximum"].setValue(10));
        QCOMPARE(box.value(), 10);
        IQ_VERIFY_OK(editing.undoAll());
        QCOMPARE(box.value(), 80);
    }

    void undoKeepsRichText()
    {
        QTextEdit edit;
        edit.setHtml(u"<b>bold</b> and <span style='color:red'>red</span>"_s);
        const QString before = edit.toHtml();
        Editing editing(edit);
        IQ_VERIFY_OK(editing["markdown"].setText("other"));
        IQ_VERIFY_OK(editing.undoAll());
        QCOMPARE(edit.toHtml(), before);
    }
};

IQ_TEST_CLASS(StockWidgetTest);
#include "stockwidgettest.moc"
