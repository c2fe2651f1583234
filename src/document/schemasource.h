#pragma once

#include <inspeqt/jsonschema.h>

#include <QStringList>

namespace app {

/// Where a schema comes from.
struct SchemaSource
{
    bool isEmpty() const { return files.isEmpty() && builtIn.isEmpty(); }

    /// The first is used. Any other is what the same name means from the far end of a link.
    QStringList files = {};
    /// A pointer or an anchor in the file, encoded as in a URL; empty for all of it.
    QString fragment = {};
    /// In place of a file, the URL of a meta-schema that the library has.
    QString builtIn = {};
};

/// What the "$schema" of the file `document` names; empty if that is on the network.
SchemaSource schemaNamedBy(const QString& reference, const QString& document);

struct LoadedSchema
{
    inspeqt::JsonSchema schema;
    /// Each message names the schema.
    inspeqt::Result outcome;
    /// A name means different files from the two ends of a link. A warning names both.
    bool isAmbiguous = false;
};

LoadedSchema loadSchema(const SchemaSource& source);

} // namespace app
