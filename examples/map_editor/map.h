#pragma once

// The tool's own document and undo command. They know nothing of Inspeqt.

#include <QColor>
#include <QRectF>
#include <QStringList>
#include <QUndoStack>
#include <QVariant>

#include <functional>
#include <map>
#include <vector>

namespace maps {

/// What objects start from.
struct Kind
{
    QString name;
    QColor color;
    QSizeF size;
};
const std::vector<Kind>& kinds();
/// The first kind, if none has this name.
const Kind& kindNamed(const QString& name);

/// A property that the user has added, or a group of them.
struct Custom
{
    enum Type { Bool, Integer, Real, Text, Color, Choice, Link, Group };

    QString name = {};
    Type type = Group;
    /// For a Link, the id of an object, or 0.
    QVariant value = {};
    QStringList choices = {};
    std::vector<Custom> members = {};

    /// Follows the names down through groups; null if one is missing.
    Custom* find(const QStringList& names);
    bool operator==(const Custom&) const = default;
};

struct MapObject
{
    QString name;
    QString kind;
    QPointF position;
    QSizeF size;
    bool isLocked = false;
    Custom custom = {};

    QRectF bounds() const { return {position, size}; }
    bool operator==(const MapObject&) const = default;
};

struct Map
{
    /// Starts with a few objects.
    Map();

    /// Runs `change`, and pushes one command for what it did to the objects, if anything.
    void edit(const QString& label, const std::function<void()>& change);

    /// By id, which is never used twice.
    std::map<int, MapObject> objects;
    int lastId = 0;
    QUndoStack history;
};

} // namespace maps
