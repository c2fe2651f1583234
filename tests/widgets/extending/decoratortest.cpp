#include "support/dropping.h"
#include "widgets/extending/helpers.h"

#include <inspeqt/tableeditor.h>

#include <QTableView>
#include <QTemporaryDir>

using namespace extending;
using namespace inspeqt;

namespace {

void addKeyButtons(Inspector& panel, std::vector<std::string>& keys)
{
    const QIcon keyIcon = squareIcon(Qt::blue);
    panel.editors().addDecorator([&keys, keyIcon](EditorCell& cell) {
        const auto addKey = [&keys](const EditorContext& context) {
            keys.push_back(context.handle().path());
            return Result();
        };
        cell.addButton({}, addKey)
            .setIcon(keyIcon)
            .setToolTip(u"Add a keyframe"_s)
            .setShortcut(Qt::CTRL | Qt::Key_K);
    });
}

void acceptAssets(EditorRegistry& editors)
{
    editors.addDropHandler(
        [](const EditorContext& row, const QMimeData& data) {
            return row.type().kind() == TypeKind::String
                && data.hasFormat(u"application/x-asset"_s);
        },
        [](const EditorContext& row, const QMimeData& data) {
            return row.handle().setValue(data.data(u"application/x-asset"_s).toStdString());
        });
}

using Paths = std::vector<std::string>;

} // namespace

class DecoratorTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void everyKindOfRowHasTheButtonInOneColumn()
    {
        Lamp lamp;
        Bench bench(lamp);
        Paths keys;
        addKeyButtons(bench.panel, keys);
        const Paths paths = {"power", "position", "position.x", "beam", "fog", "steps", "steps[1]"};
        const int left = paintedIn(bench, "power", Qt::blue).left();
        for (const std::string& path : paths) {
            const QRect button = paintedIn(bench, path, Qt::blue);
            QVERIFY2(!button.isEmpty() && button.left() == left, path.c_str());
            bench.click(button.center());
        }
        QCOMPARE(keys, paths);
        QCOMPARE(bench.stack().count(), 0);
    }

    void aMarkOnSomeRowsMovesNoOtherColumn()
    {
        Lamp lamp;
        lamp.power = 5;
        Bench bench(lamp);
        bench.panel.editors().addDecorator([mark = squareIcon(Qt::cyan)](EditorCell& cell) {
            if (cell.handle().differsFromDefault())
                cell.addLabel({}).setIcon(mark).setToolTip(u"Overridden"_s);
        });
        Paths keys;
        addKeyButtons(bench.panel, keys);
        const QRect mark = paintedIn(bench, "power", Qt::cyan);
        QVERIFY(!mark.isEmpty());
        QVERIFY(paintedIn(bench, "beam", Qt::cyan).isEmpty());
        QCOMPARE(paintedIn(bench, "beam", Qt::blue).left(),
                 paintedIn(bench, "power", Qt::blue).left());
        QVERIFY(mark.right() < paintedIn(bench, "power", Qt::blue).left());
        bench.enter("power", u"40"_s);
        QVERIFY(paintedIn(bench, "power", Qt::cyan).isEmpty());
    }

    void theKeyboardReachesItAndEnterPassesItOver()
    {
        Lamp lamp;
        Bench bench(lamp);
        Paths keys;
        addKeyButtons(bench.panel, keys);
        QVERIFY(bench.panel.editProperty("power"));
        Bench::key(Qt::Key_Tab);
        Bench::key(Qt::Key_Space);
        bench.row("fog");
        Bench::key(Qt::Key_Return);
        QVERIFY(bench.panel.isExpanded("fog"));
        Bench::key(Qt::Key_K, Qt::ControlModifier);
        bench.row("position");
        QVERIFY(bench.pickFromMenu(u"Add a keyframe"_s));
        QCOMPARE(keys, (Paths{"power", "fog", "position"}));
        bench.row("serial");
        QVERIFY(!bench.pickFromMenu(u"Add a keyframe"_s));
    }

    void aSectionOfAGroupIsDecorated()
    {
        Circle circle;
        Bench bench;
        bench.panel.setTargets({Target::group({{"shape", Target::borrow(circle)}})});
        Paths keys;
        addKeyButtons(bench.panel, keys);
        const QRect button = paintedIn(bench, "shape", Qt::blue);
        QCOMPARE(button.left(), paintedIn(bench, "shape.radius", Qt::blue).left());
        bench.click(button.center());
        QCOMPARE(keys, Paths{"shape"});
        QVERIFY(bench.panel.isExpanded("shape"));
    }

    void oneThatThrowsLeavesTheEditorAndTheOthers()
    {
        Lamp lamp;
        Bench bench(lamp);
        bench.panel.editors().addDecorator([](EditorCell& cell) {
            cell.addLabel({}).setIcon(squareIcon(Qt::cyan));
            throw std::runtime_error("no track");
        });
        Paths keys;
        addKeyButtons(bench.panel, keys);
        bench.enter("power", u"3"_s);
        QCOMPARE(lamp.power, 3.0F);
        QVERIFY(paintedIn(bench, "power", Qt::cyan).isEmpty());
        QVERIFY(!paintedIn(bench, "power", Qt::blue).isEmpty());
    }

    void iconsComeFromSpecifiersLayoutsAndDecorators()
    {
        Lamp lamp;
        Bench bench(lamp);
        addIcons(bench.panel.editors());
        bench.panel.editors().addLayout(typeOf<Lamp>(), [](PropertyLayout& layout) {
            layout.setIcon("texture", squareIcon(Qt::cyan));
            layout.setCategoryIcon("Shadow", squareIcon(Qt::magenta));
        });
        bench.panel.editors().addDecorator([](EditorCell& cell) {
            if (cell.handle().path() == "position")
                cell.setIcon(squareIcon(Qt::yellow));
        });
        QVERIFY(!paintedIn(bench, "power", Qt::red).isEmpty());
        QVERIFY(bench.row("power").data(Qt::DecorationRole).isValid());
        QVERIFY(!paintedIn(bench, "steps", Qt::red).isEmpty());
        QVERIFY(paintedIn(bench, "steps[0]", Qt::red).isEmpty());
        QVERIFY(!paintedIn(bench, "texture", Qt::cyan).isEmpty());
        QVERIFY(!paintedIn(bench, "position", Qt::yellow).isEmpty());
        QVERIFY(!paintedIn(bench, "castsShadow", Qt::magenta).isEmpty());
        QVERIFY(!paintedIn(bench, "bake", Qt::green).isEmpty());
        QVERIFY(!paintedIn(bench, "beam", Qt::green).isEmpty());
        bench.enter("beam", u"Flood"_s);
        QVERIFY(paintedIn(bench, "beam", Qt::green).isEmpty());
    }

    void anIconMayBeAFileAndAnUnknownNameIsNone()
    {
        const QTemporaryDir folder;
        QVERIFY(squareIcon(Qt::cyan).pixmap(64).save(folder.filePath(u"bulb.png"_s)));
        Circle circle;
        Target target = Target::borrow(circle);
        target.setMetadataProvider([](const MetadataQuery& query) {
            return Metadata{{"Icon", query.path == "radius" ? "bulb.png" : "missing.png"}};
        });
        Bench bench;
        bench.panel.setTargets({target});
        bench.panel.setBaseDirectory(folder.path());
        QVERIFY(!paintedIn(bench, "radius", Qt::cyan).isEmpty());
        QVERIFY(!bench.row("name").data(Qt::DecorationRole).isValid());
    }

    void anAssetDropsAnywhereOnARowThatTakesIt()
    {
        Lamp lamp;
        Bench bench(lamp);
        acceptAssets(bench.panel.editors());
        QMimeData asset;
        asset.setData(u"application/x-asset"_s, "brick");
        dropOn(*bench.view().viewport(), bench.valuePoint("power"), asset);
        QCOMPARE(bench.stack().count(), 0);
        dropOn(*bench.view().viewport(), bench.labelPoint("texture"), asset);
        QCOMPARE(lamp.texture, "brick");
        bench.stack().undo();
        QCOMPARE(lamp.texture, "");
        bench.enter("texture", u"typed"_s);
        QCOMPARE(lamp.texture, "typed");
    }

    void aDropIsRefusedWhereReadOnlyAndItsFailureIsShown()
    {
        Lamp lamp;
        Bench bench(lamp);
        int drops = 0;
        bench.panel.editors().addDropHandler(
            [](const EditorContext& row, const QMimeData&) {
                return row.handle().path() != "beam" ? true : throw std::runtime_error("no");
            },
            [&](const EditorContext&, const QMimeData&) {
                ++drops;
                return Result::failure("not a mesh");
            });
        const QMimeData data;
        for (const char* path : {"serial", "beam", "position"})
            dropOn(*bench.view().viewport(), bench.valuePoint(path), data);
        QCOMPARE(drops, 1);
        QCOMPARE(bench.error("position"), u"not a mesh"_s);
    }

    void aGridTakesDropsAndShowsIcons()
    {
        Lamp lamp;
        TableEditor grid;
        addIcons(grid.editors());
        acceptAssets(grid.editors());
        grid.setTargets({Target::borrow(lamp)});
        grid.resize(1400, 200);
        grid.show();
        QVERIFY(QTest::qWaitForWindowExposed(&grid));
        auto* view = grid.findChild<QTableView*>();
        QVERIFY(view);
        const auto cell = [&](const QString& label) {
            for (int column = 0; column < view->model()->columnCount(); ++column) {
                if (view->model()->headerData(column, Qt::Horizontal) == label)
                    return view->visualRect(view->model()->index(0, column));
            }
            return QRect();
        };
        QVERIFY(!paintedIn(*view->viewport(), Qt::green, cell(u"Beam"_s)).isEmpty());
        QVERIFY(!cell(u"Casts Shadow"_s).isEmpty());
        QMimeData asset;
        asset.setData(u"application/x-asset"_s, "brick");
        dropOn(*view->viewport(), cell(u"Texture"_s).center(), asset);
        QCOMPARE(lamp.texture, "brick");
    }
};

IQ_TEST_CLASS(DecoratorTest);

#include "decoratortest.moc"
