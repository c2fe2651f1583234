#include "mapwindow.h"

#include "mapbags.h"
#include "propertydialog.h"

#include <QDockWidget>
#include <QLabel>
#include <QListWidget>
#include <QMenuBar>
#include <QMimeData>
#include <QStatusBar>
#include <QUndoView>

using namespace inspeqt;
using Qt::StringLiterals::operator""_s;

namespace maps {
namespace {

const QString kindFormat = u"application/x-map-kind"_s;

QIcon iconOf(const Kind& kind)
{
    QPixmap square(32, 32);
    square.fill(kind.color);
    return square;
}

/// Stands for a tool's asset browser.
class KindList : public QListWidget
{
public:
    KindList()
    {
        setDragEnabled(true);
        for (const Kind& kind : kinds())
            addItem(new QListWidgetItem(iconOf(kind), kind.name));
    }
    QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override
    {
        auto* mime = new QMimeData;
        mime->setData(kindFormat, items.first()->text().toUtf8());
        return mime;
    }
};

} // namespace

MapWindow::MapWindow()
{
    setWindowTitle(u"Map Editor"_s);
    setCentralWidget(&m_canvas);
    resize(1100, 720);
    addDocks();
    addMenus();
    connectPanel();
    extendRows();
    m_canvas.select = [this](std::set<int> ids) { select(std::move(ids)); };
    m_canvas.drag = [this](QPoint offset, EditPhase phase) { moveSelection(offset, phase); };
    m_canvas.setFocus();
    statusBar()->addWidget(
        new QLabel(u"Ctrl+click selects several. Double-click a kind to add one."_s));
    select({1});
    m_panel.expand("custom");
}

MapWindow::~MapWindow()
{
    // A QUndoStack emits its signals as it is destroyed.
    m_map.history.disconnect(this);
}

void MapWindow::addDocks()
{
    const auto dock = [this](const QString& title, QWidget* widget, Qt::DockWidgetArea area) {
        auto* added = new QDockWidget(title, this);
        added->setFeatures(QDockWidget::DockWidgetMovable);
        added->setWidget(widget);
        addDockWidget(area, added);
        return added;
    };
    auto* kindList = new KindList;
    connect(kindList, &QListWidget::itemDoubleClicked, this, [this](const QListWidgetItem* item) {
        const Kind& kind = kindNamed(item->text());
        const int id = ++m_map.lastId;
        m_map.edit(u"Add "_s + kind.name, [&] {
            m_map.objects[id] = {kind.name, kind.name, m_canvas.rect().center(), kind.size};
        });
        select({id});
    });
    QDockWidget* left = dock(u"Kinds"_s, kindList, Qt::LeftDockWidgetArea);
    dock(u"History"_s, new QUndoView(&m_map.history), Qt::LeftDockWidgetArea);
    QDockWidget* right = dock(u"Properties"_s, &m_panel, Qt::RightDockWidgetArea);
    resizeDocks({left, right}, {170, 420}, Qt::Horizontal);
}

void MapWindow::addMenus()
{
    QMenu* menu = menuBar()->addMenu(u"&Edit"_s);
    connect(menu, &QMenu::aboutToShow, &m_panel, &Inspector::commitPendingEdit);
    QAction* undo = m_map.history.createUndoAction(this);
    QAction* redo = m_map.history.createRedoAction(this);
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts(QKeySequence::Redo);
    menu->addActions({undo, redo});
    QAction* remove = menu->addAction(u"&Delete Objects"_s, QKeySequence::Delete, this, [this] {
        m_map.edit(u"Delete Objects"_s, [this] {
            for (const int id : m_selection)
                m_map.objects.erase(id);
        });
    });
    // In the panel, that key is for the current row.
    remove->setShortcutContext(Qt::WidgetShortcut);
    m_canvas.addAction(remove);
}

void MapWindow::connectPanel()
{
    // Previews go straight through the bags' setters. The panel takes them back before it asks
    // about the commit, so the command sees the objects as they were before the drag.
    m_panel.setEditHandler([this](const EditRequest& request) {
        if (request.phase() != EditPhase::Commit)
            return EditAnswer::proceed();
        Result result;
        m_map.edit(QString::fromStdString(request.label()), [&] { result = request.apply(); });
        return EditAnswer::done(result);
    });
    // The panel pushes nothing there, but its keys for undo and redo work that stack.
    m_panel.setUndoStack(&m_map.history);
    m_panel.setPartialRowsShown(true);
    m_panel.setHelpPaneShown(true);
    m_panel.setBars(Inspector::TitleBar | Inspector::SearchBar);
    connect(&m_panel, &Inspector::propertyChanged, &m_canvas, [this] { m_canvas.update(); });
    connect(&m_map.history, &QUndoStack::indexChanged, this, &MapWindow::showMap);
}

void MapWindow::extendRows()
{
    EditorRegistry& editors = m_panel.editors();
    for (const Kind& kind : kinds())
        editors.addIcon(kind.name.toStdString(), iconOf(kind));

    editors.addDropHandler(
        [](const EditorContext& row, const QMimeData& mime) {
            return row.handle().path() == "kind" && mime.hasFormat(kindFormat);
        },
        [](const EditorContext& row, const QMimeData& mime) {
            return row.handle().setValue(mime.data(kindFormat).toStdString());
        });

    editors.addDecorator([this](EditorCell& cell) {
        const std::optional<QStringList> names = customNames(cell.handle());
        if (!names || !isGroup(cell.handle()))
            return;
        const auto add = [this, group = *names](const EditorContext&) {
            addProperty(group);
            return Result();
        };
        cell.addButton(u"Add Property…"_s, add).setGlyph(CellGlyph::Add);
    });

    const auto addItems = [this](QMenu* menu, const PropertyHandle& row) {
        const QStringList names = customNames(row).value_or(QStringList());
        if (names.isEmpty())
            return;
        menu->addSeparator();
        menu->addAction(u"Rename Property…"_s, this, [this, names] { renameProperty(names); });
        menu->addAction(u"Remove Property"_s, this, [this, names] { removeProperty(names); });
    };
    connect(&m_panel, &Inspector::aboutToShowMenu, this, addItems);
}

void MapWindow::select(std::set<int> ids)
{
    m_panel.commitPendingEdit();
    m_selection = std::move(ids);
    showMap();
}

/// Follows each command, undo and new selection. Only the selected objects have bags.
void MapWindow::showMap()
{
    std::erase_if(m_selection, [this](int id) { return !m_map.objects.contains(id); });
    std::erase_if(m_bags, [this](const auto& bag) { return !m_selection.contains(bag.first); });
    std::vector<Target> targets;
    for (const int id : m_selection) {
        describe(m_bags[id], m_map, id);
        targets.push_back(m_bags[id].target());
    }
    if (targets != m_panel.targets())
        m_panel.setTargets(std::move(targets));
    m_panel.setTitle(m_selection.size() == 1 ? m_map.objects.at(*m_selection.begin()).name
                                             : QString());

    std::vector<Diagnostic> warnings;
    for (const Custom* root : selected({}))
        warnOfLinks(*root, m_panel.handle("custom"), warnings);
    m_panel.setDiagnostics(warnings);
    m_canvas.update();
}

void MapWindow::warnOfLinks(const Custom& custom, const PropertyHandle& row,
                            std::vector<Diagnostic>& warnings) const
{
    const int id = custom.type == Custom::Link ? custom.value.toInt() : 0;
    if (id != 0 && !m_map.objects.contains(id))
        warnings.push_back({Diagnostic::Warning, row.path(), u"Its object has been deleted"_s});
    for (const Custom& member : custom.members)
        warnOfLinks(member, row.member(member.name.toStdString()), warnings);
}

/// The canvas edits through the panel's handle, so a drag obeys `locked` and reaches the handler.
void MapWindow::moveSelection(QPoint offset, EditPhase phase)
{
    const PropertyHandle position = m_panel.handle("position");
    if (phase != EditPhase::Preview) {
        phase == EditPhase::Commit ? position.commitPreview() : position.cancelPreview();
        m_dragStarts.clear();
        return;
    }
    if (m_dragStarts.empty()) {
        for (const int id : m_selection)
            m_dragStarts.push_back(m_map.objects.at(id).position);
    }
    std::vector<std::string> texts;
    texts.reserve(m_dragStarts.size());
    for (const QPointF& start : m_dragStarts)
        texts.push_back(Value::of(start + offset).text());
    const Result moved = position.setTexts(texts, phase);
    statusBar()->showMessage(QString::fromStdString(moved.message()), 3000);
}

std::vector<Custom*> MapWindow::selected(const QStringList& names)
{
    std::vector<Custom*> found;
    for (const int id : m_selection) {
        if (Custom* custom = m_map.objects.at(id).custom.find(names))
            found.push_back(custom);
    }
    return found;
}

QStringList MapWindow::namesIn(const QStringList& group)
{
    QStringList names;
    for (const Custom* each : selected(group)) {
        for (const Custom& member : each->members)
            names += member.name;
    }
    return names;
}

void MapWindow::showCustom(const QStringList& names)
{
    // A handle spells the path, whatever characters the names have.
    PropertyHandle row = m_panel.handle("custom");
    for (const QString& name : names)
        row = row.member(name.toStdString());
    m_panel.showProperty(row.path());
}

void MapWindow::addProperty(const QStringList& group)
{
    askForProperty(this, {}, namesIn(group), [this, group](const Custom& added) {
        m_map.edit(u"Add "_s + added.name, [&] {
            for (Custom* each : selected(group)) {
                if (each->type == Custom::Group)
                    each->members.push_back(added);
            }
        });
        showCustom(group + QStringList{added.name});
    });
}

void MapWindow::renameProperty(const QStringList& names)
{
    const QStringList group = names.first(names.size() - 1);
    askForProperty(this, names.last(), namesIn(group), [this, names, group](const Custom& renamed) {
        m_map.edit(u"Rename "_s + names.last(), [&] {
            for (Custom* each : selected(names))
                each->name = renamed.name;
        });
        showCustom(group + QStringList{renamed.name});
    });
}

void MapWindow::removeProperty(const QStringList& names)
{
    m_map.edit(u"Remove "_s + names.last(), [&] {
        for (Custom* group : selected(names.first(names.size() - 1)))
            std::erase_if(group->members, [&](const Custom& c) { return c.name == names.last(); });
    });
}

} // namespace maps
