#include "checks.h"
#include "support/bench.h"

#include <inspeqt/tableeditor.h>

#include <QClipboard>
#include <QTableView>

using namespace inspeqt;
using namespace vault;

namespace {

/// A grid of settings, in which a provider makes the value of one row secret.
struct Grid
{
    explicit Grid(std::size_t secretRow = 1)
    {
        Target target = Target::borrow(settings);
        target.setMetadataProvider([secretRow](const MetadataQuery& query) {
            return query.path == "rows[" + std::to_string(secretRow) + "].value"
                ? Metadata{{"PasswordField", ""}}
                : Metadata();
        });
        editor.setTable(target, "rows");
        editor.show();
        editor.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&editor));
        editor.setFocus();
    }

    QString keys() const
    {
        QString all;
        for (int row = 0; row < editor.model()->rowCount(); ++row)
            all += editor.model()->index(row, 1).data().toString();
        return all;
    }

    QString keysWith(const QString& text)
    {
        editor.setSearchText(text);
        return QTest::qWaitFor([this] { return !editor.isSearching(); }, 60000) ? keys() : u"?"_s;
    }

    Settings settings;
    TableEditor editor;
};

} // namespace

class GridSecretTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aSearchSkipsEachRowsOwnSecret()
    {
        QCOMPARE(Grid().keysWith(u"sesame"_s), u""_s);
        QCOMPARE(Grid(0).keysWith(u"zebra"_s), u"c"_s);
    }

    void aSecretHasNoPlaceInTheOrder()
    {
        Grid grid;
        grid.editor.sortByColumn(2);
        QCOMPARE(grid.keys(), u"acb"_s);
    }

    void aSearchSkipsTheSecretOfOneObject()
    {
        Login first{"ann", 1};
        Login second{"sesame", 2};
        Target marked = Target::borrow(second);
        marked.setMetadataProvider([](const MetadataQuery& query) {
            return query.path == "user" ? Metadata{{"PasswordField", ""}} : Metadata();
        });
        Grid grid;
        grid.editor.setTargets({Target::borrow(first), marked});
        QCOMPARE(grid.keysWith(u"sesame"_s), u""_s);
        grid.editor.clear();
    }

    void theNamesOfASecretMapsRowsAreSecret()
    {
        std::map<std::string, Login> logins = {{"sesame", {}}};
        Target target = Target::borrow(logins);
        target.setMetadataProvider([](const MetadataQuery& query) {
            return query.path.empty() ? Metadata{{"PasswordField", ""}} : Metadata();
        });
        Grid grid;
        IQ_VERIFY_OK(grid.editor.setTable(target));
        IQ_VERIFY_DISCREET(grid.editor.model()->index(0, 0).data().toString() + grid.keys(), "");
        QCOMPARE(grid.keysWith(u"sesame"_s), u""_s);
        grid.editor.clear();
    }

    void aCutTakesEachCellButTheSecret()
    {
        for (const std::size_t secretRow : {0U, 1U}) {
            Grid grid(secretRow);
            const std::string secret = grid.settings.rows[secretRow].value;
            Bench::key(Qt::Key_A, Qt::ControlModifier);
            Bench::key(Qt::Key_X, Qt::ControlModifier);
            const std::string copied = QGuiApplication::clipboard()->text().toStdString();
            QVERIFY2(copied.find("zebra") != std::string::npos
                         && copied.find(secret) == std::string::npos,
                     copied.c_str());
            IQ_COMPARE_TEXT(grid.settings.rows[secretRow].value, secret);
            IQ_COMPARE_TEXT(grid.settings.rows[2].value, "");
        }
    }

    void textsAreSortedByAllOfTheirLength()
    {
        Grid grid(9);
        for (Setting& row : grid.settings.rows)
            row.value.insert(0, 300, 'x');
        grid.editor.sortByColumn(2);
        QCOMPARE(grid.keys(), u"bac"_s);
    }
};

IQ_TEST_CLASS(GridSecretTest);
#include "gridtest.moc"
