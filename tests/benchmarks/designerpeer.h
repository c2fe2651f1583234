#pragma once

#include <QVariant>
#include <QWidget>

class QDesignerFormEditorInterface;
class QDesignerPropertyEditorInterface;

namespace bench {

/// One row of a wide object, for both editors.
struct WideProperty
{
    QString name;
    QString category;
    QVariant value;
};

/// Qt Designer, ready to open its property editor.
class Designer
{
public:
    /// It starts once, outside any timing, and is never shut down.
    static Designer& instance();

    /// The parent for each widget that is to be inspected.
    QWidget* form() const { return m_form; }
    /// A widget whose properties are, to Designer, these and no others.
    QWidget* makeWide(std::vector<WideProperty> properties) const;
    /// The caller owns the editor.
    QDesignerPropertyEditorInterface* makeEditor() const;

private:
    Designer();

    QDesignerFormEditorInterface* m_core = nullptr;
    QWidget* m_form = nullptr;
};

} // namespace bench
