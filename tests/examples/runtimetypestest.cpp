#include "support/testsuite.h"
#include "variableswindow.h"

#include <QApplication>

using namespace inspeqt;

namespace {

struct Designer
{
    Designer()
    {
        window.show();
        window.activateWindow();
        QCoreApplication::processEvents();
    }

    static bool type(Inspector& panel, std::string_view path, const char* text)
    {
        if (!panel.editProperty(path))
            return false;
        QTest::keyClicks(QApplication::focusWidget(), QString::fromUtf8(text));
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
        return true;
    }

    variables::VariablesWindow window;
    Inspector& blueprint = window.blueprintPanel();
    Inspector& object = window.objectPanel();
};

} // namespace

class RuntimeTypesTest : public QObject
{
    Q_OBJECT
private Q_SLOTS:
    void aNewVariableGetsARowInItsCategory()
    {
        const Designer designer;
        IQ_VERIFY_OK(designer.blueprint.handle("variables").insert(0));
        QVERIFY(Designer::type(designer.blueprint, "variables[0].category", "Loot, \"rare\""));
        QCOMPARE(designer.object.categories().first(), QStringLiteral("Loot, \"rare\""));
        QVERIFY(designer.object.showProperty("[\"New variable\"]"));
    }

    void theDesignersLimitsHold()
    {
        const Designer designer;
        QVERIFY(Designer::type(designer.object, "Health", "250"));
        QCOMPARE(designer.object.handle("Health").value<int>(), 100);
    }

    void aValueThatNoLongerFitsIsReportedAndReturnsWithUndo()
    {
        const Designer designer;
        IQ_VERIFY_OK(designer.object.handle("Temper").setText("Hostile"));
        IQ_VERIFY_OK(designer.blueprint.handle("variables[1].choices").remove(2));
        QVERIFY(designer.window.problems().contains(u"Hostile"));
        designer.blueprint.undoStack()->undo();
        IQ_COMPARE_TEXT(designer.object.handle("Temper").text(), "Hostile");
        QCOMPARE(designer.window.problems(), QString());
    }

    void aFaultyBlueprintKeepsTheLastObject()
    {
        const Designer designer;
        QVERIFY(Designer::type(designer.blueprint, "variables[1].name", "Health"));
        QVERIFY(designer.window.problems().contains(u"used twice"));
        IQ_COMPARE_TEXT(designer.object.handle("Temper").text(), "Wary");
    }
};

IQ_TEST_CLASS(RuntimeTypesTest);
#include "runtimetypestest.moc"
