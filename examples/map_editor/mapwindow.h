#pragma once

#include "map.h"
#include "mapcanvas.h"

#include <inspeqt/inspector.h>
#include <inspeqt/propertybag.h>

#include <QMainWindow>

namespace maps {

/// The canvas, the panel, the kinds and the history, on one Map.
class MapWindow : public QMainWindow
{
public:
    MapWindow();
    ~MapWindow() override;

    const Map& map() const { return m_map; }

private:
    void addDocks();
    void addMenus();
    void connectPanel();
    void extendRows();

    void select(std::set<int> ids);
    void showMap();
    void warnOfLinks(const Custom& custom, const inspeqt::PropertyHandle& row,
                     std::vector<inspeqt::Diagnostic>& warnings) const;
    void moveSelection(QPoint offset, inspeqt::EditPhase phase);

    /// The custom property with these names, in each selected object that has it.
    std::vector<Custom*> selected(const QStringList& names);
    QStringList namesIn(const QStringList& group);
    void showCustom(const QStringList& names);
    void addProperty(const QStringList& group);
    void renameProperty(const QStringList& names);
    void removeProperty(const QStringList& names);

    // The panel is last, so that all it calls is still there while it is destroyed.
    Map m_map;
    std::set<int> m_selection;
    std::map<int, inspeqt::PropertyBag> m_bags;
    std::vector<QPointF> m_dragStarts;
    MapCanvas m_canvas{m_map, m_selection};
    inspeqt::Inspector m_panel;
};

} // namespace maps
