#pragma once

// Saving from the window, with the questions that it may raise.

#include <QString>

namespace app {

class DocumentView;

/// What Open and Save As offer.
QString fileFilter();

/// Commits text that is being typed. False if that is refused, which stops a save.
bool commitBeforeSaving(DocumentView& view);
/// Empty if the user cancels.
QString askWhereToSave(DocumentView& view);
/// False if the user or a failure stopped it; the user has then been told.
bool saveTo(DocumentView& view, const QString& path);

} // namespace app
