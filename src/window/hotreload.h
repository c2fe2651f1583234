#pragma once

#include <inspeqt/result.h>

#include <QString>

namespace app {

class DocumentView;
class Modules;

/// Loads a rebuilt module, and carries the documents that use its types over to the new ones, by
/// way of their text. After a failure the old module is in use, and no document has changed.
inspeqt::Result reloadModule(Modules& modules, const QString& path,
                             const std::vector<DocumentView*>& views);

} // namespace app
