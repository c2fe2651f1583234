#pragma once

#include <inspeqt/result.h>

#include <QByteArrayView>
#include <QString>

namespace app {

/// Replaces the file whole or not at all. A link to it stays a link, and its permissions stay.
inspeqt::Result writeBytes(const QString& path, std::initializer_list<QByteArrayView> parts);

} // namespace app
