// Puts Inspector in Qt Designer's widget box, and lets QUiLoader make one.

#include <inspeqt/inspector.h>

#include <QPainter>
#include <QtUiPlugin/QDesignerCustomWidgetInterface>

namespace inspeqt::detail {

class InspectorPlugin : public QObject, public QDesignerCustomWidgetInterface
{
    Q_OBJECT
    Q_PLUGIN_METADATA(IID QDesignerCustomWidgetInterface_iid)
    Q_INTERFACES(QDesignerCustomWidgetInterface)

public:
    QString name() const override { return QStringLiteral("inspeqt::Inspector"); }
    QString group() const override { return QStringLiteral("Inspeqt"); }
    QString includeFile() const override { return QStringLiteral("<inspeqt/inspector.h>"); }
    QString toolTip() const override { return Inspector::tr("A details panel"); }
    QString whatsThis() const override
    {
        return Inspector::tr("Shows and edits the properties of what setObject() is given.");
    }
    bool isContainer() const override { return false; }
    QWidget* createWidget(QWidget* parent) override { return new Inspector(parent); }

    QString domXml() const override
    {
        return QStringLiteral("<ui language='c++' displayname='Inspector'>"
                              "<widget class='%1' name='inspector'><property name='geometry'>"
                              "<rect><x>0</x><y>0</y><width>320</width><height>400</height></rect>"
                              "</property></widget></ui>")
            .arg(name());
    }

    /// Three rows, each a label and a field.
    QIcon icon() const override
    {
        QPixmap picture(44, 44);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        for (const int top : {4, 18, 32}) {
            painter.fillRect(2, top + 2, 12, 4, QColor(0x909DAB));
            painter.fillRect(18, top, 24, 8, QColor(0x539BF5));
        }
        painter.end();
        return picture;
    }
};

} // namespace inspeqt::detail

#include "inspectorplugin.moc"
