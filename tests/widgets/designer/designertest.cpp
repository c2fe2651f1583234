#include "support/bench.h"
#include "ui_form.h"

#include <QFile>
#include <QTimer>
#include <QUiLoader>

using namespace inspeqt;

namespace {

void checkFormsSettings(const Inspector* panel)
{
    QVERIFY(panel);
    QCOMPARE(panel->bars(), Inspector::TitleBar | Inspector::SearchBar);
    QCOMPARE(panel->pollInterval(), 250);
    QVERIFY(panel->isReadOnly());
}

} // namespace

class DesignerTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void thePluginMakesAWorkingPanelFromAForm()
    {
        QUiLoader loader;
        loader.clearPluginPaths();
        loader.addPluginPath(QStringLiteral(IQ_PLUGIN_FOLDER));
        QFile file(QStringLiteral(IQ_FORM));
        QVERIFY(file.open(QIODevice::ReadOnly));
        const std::unique_ptr<QWidget> form(loader.load(&file));
        QVERIFY2(form, qPrintable(loader.errorString()));
        auto* panel = form->findChild<Inspector*>();
        checkFormsSettings(panel);

        QTimer timer;
        timer.setInterval(40);
        panel->setObject(&timer);
        QCOMPARE(panel->handle("interval").value<int>(), 40);
    }

    void uicCompilesTheSameForm()
    {
        QWidget form;
        Ui::Form ui{};
        ui.setupUi(&form);
        checkFormsSettings(ui.inspector);
    }
};

IQ_TEST_CLASS(DesignerTest);

#include "designertest.moc"
