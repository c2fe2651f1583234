#include "designerpeer.h"

#include <QtDesigner/QDesignerComponents>
#include <QtDesigner/QDesignerFormEditorInterface>
#include <QtDesigner/QDesignerFormWindowInterface>
#include <QtDesigner/QDesignerFormWindowManagerInterface>
#include <QtDesigner/QDesignerIntegration>
#include <QtDesigner/QDesignerPropertyEditorInterface>
#include <QtDesigner/QDesignerPropertySheetExtension>
#include <QtDesigner/QExtensionFactory>
#include <QtDesigner/QExtensionManager>

namespace bench {
namespace {

class WideWidget : public QWidget
{
public:
    using QWidget::QWidget;
    std::vector<WideProperty> properties;
};

} // namespace

class WideSheet : public QObject, public QDesignerPropertySheetExtension
{
    Q_OBJECT
    Q_INTERFACES(QDesignerPropertySheetExtension)

public:
    WideSheet(std::vector<WideProperty> properties, QObject* parent)
        : QObject(parent)
        , m_properties(properties.begin(), properties.end())
    {
        for (int i = 0; i < m_properties.size(); ++i)
            m_indexes.insert(m_properties[i].name, i);
    }

    int count() const override { return static_cast<int>(m_properties.size()); }
    int indexOf(const QString& name) const override { return m_indexes.value(name, -1); }
    QString propertyName(int index) const override { return m_properties[index].name; }
    QString propertyGroup(int index) const override { return m_properties[index].category; }
    void setPropertyGroup(int, const QString&) override {}
    bool hasReset(int) const override { return false; }
    bool reset(int) override { return false; }
    bool isVisible(int) const override { return true; }
    void setVisible(int, bool) override {}
    bool isAttribute(int) const override { return false; }
    void setAttribute(int, bool) override {}
    QVariant property(int index) const override { return m_properties[index].value; }
    void setProperty(int index, const QVariant& value) override
    {
        m_properties[index].value = value;
    }
    bool isChanged(int) const override { return false; }
    void setChanged(int, bool) override {}
    bool isEnabled(int) const override { return true; }

private:
    QList<WideProperty> m_properties;
    QHash<QString, int> m_indexes;
};

namespace {

class WideSheetFactory : public QExtensionFactory
{
public:
    using QExtensionFactory::QExtensionFactory;

protected:
    QObject* createExtension(QObject* object, const QString&, QObject* parent) const override
    {
        const auto* wide = dynamic_cast<WideWidget*>(object);
        return wide ? new WideSheet(wide->properties, parent) : nullptr;
    }
};

} // namespace

Designer& Designer::instance()
{
    static auto* const designer = new Designer;
    return *designer;
}

Designer::Designer()
{
    QDesignerComponents::initializeResources();
    m_core = QDesignerComponents::createFormEditor(nullptr);
    m_core->setPropertyEditor(QDesignerComponents::createPropertyEditor(m_core, nullptr));
    // An editor crashes without one.
    m_core->setIntegration(new QDesignerIntegration(m_core));
    QExtensionManager* extensions = m_core->extensionManager();
    extensions->registerExtensions(new WideSheetFactory(extensions),
                                   Q_TYPEID(QDesignerPropertySheetExtension));
    m_form = new QWidget;
    m_core->formWindowManager()->createFormWindow()->setMainContainer(m_form);
}

QWidget* Designer::makeWide(std::vector<WideProperty> properties) const
{
    auto* widget = new WideWidget(m_form);
    widget->properties = std::move(properties);
    return widget;
}

QDesignerPropertyEditorInterface* Designer::makeEditor() const
{
    return QDesignerComponents::createPropertyEditor(m_core, nullptr);
}

} // namespace bench

#include "designerpeer.moc"
