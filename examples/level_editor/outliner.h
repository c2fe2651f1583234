#pragma once

#include "document.h"

#include <QTreeWidget>

namespace level {

/// Lists the entities by name and id, and shares the document's selection.
class Outliner : public QTreeWidget
{
public:
    /// The document must outlive the outliner.
    explicit Outliner(Document& document, QWidget* parent = nullptr);

private:
    void showDocument();
    void selectInDocument();

    Document& m_document;
    bool m_isShowing = false;
};

} // namespace level
