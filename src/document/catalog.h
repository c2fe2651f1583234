#pragma once

// The types that the program knows: its sample's, and those of the modules that it loads.

#include <inspeqt/reflection.h>

#include <QStringList>

namespace app {

/// An unqualified name then means one of these, rather than a type that is built into the program.
void preferTypes(const std::vector<const inspeqt::Type*>& types);

/// The reflected structs that are not `Abstract`, the latest module's first.
std::vector<const inspeqt::Type*> documentTypes();

/// A failure lists the names that there are.
inspeqt::Result findDocumentType(const QString& name, const inspeqt::Type*& type);

} // namespace app
