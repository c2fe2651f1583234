// Elements keep their unreflected members in every kind of array, however that is reached.

#include "support/history.h"
#include "support/types/layers.h"

#include <deque>
#include <list>

using core::History;
using namespace inspeqt;
using namespace layers;

namespace {

enum class AccessKind { Field, Setter, Accessors };

/// An array of sky and tree, as the host sees it.
struct StackRig
{
    virtual ~StackRig() = default;
    virtual Target target() = 0;
    virtual Sheets sheets() = 0;
    virtual Sheet& first() = 0;
    virtual void append(const Sheet& sheet) = 0;
    virtual void reverse() = 0;
};

template <class Array, AccessKind How>
struct Stack
{
    Array layers;
    int limit = 9;
};

template <class Array, AccessKind How>
class RigOf final : public StackRig
{
    using Subject = Stack<Array, How>;
    using Element = typename Array::value_type;

public:
    RigOf()
    {
        static const Result registered = reflect();
        for (const Sheet& sheet : skyAndTree())
            append(sheet);
    }

    Target target() override { return Target::borrow(m_stack); }
    Sheet& first() override { return sheetOf(m_stack.layers.front()); }
    void reverse() override { std::ranges::reverse(m_stack.layers); }

    Sheets sheets() override
    {
        Sheets all;
        for (Element& element : m_stack.layers)
            all.push_back(sheetOf(element));
        return all;
    }

    void append(const Sheet& sheet) override
    {
        if constexpr (std::is_constructible_v<Element, Sheet>)
            m_stack.layers.emplace_back(sheet);
        else
            m_stack.layers.emplace_back(std::make_unique<Sheet>(sheet));
    }

private:
    static Sheet& sheetOf(Element& element)
    {
        if constexpr (std::is_same_v<Element, Sheet>)
            return element;
        else
            return element ? *element : throw std::logic_error("an element is empty");
    }

    static Result reflect()
    {
        TypeBuilder<Subject> builder("Stack" + std::to_string(typeid(Subject).hash_code()));
        const auto set = [](Subject& stack, Array layers) { stack.layers = std::move(layers); };
        using Got = std::conditional_t<std::is_copy_constructible_v<Element>, Array, const Array&>;
        const auto get = [](const Subject& stack) -> Got { return stack.layers; };
        if constexpr (How == AccessKind::Field)
            builder.field("layers", &Subject::layers, "Instanced");
        else if constexpr (How == AccessKind::Setter)
            builder.field("layers", &Subject::layers, "Instanced").setter(set);
        else
            builder.property("layers", get, "Instanced").setter(set);
        builder.field("limit", &Subject::limit).setter([](Subject& stack, int limit) {
            stack.limit = limit;
            while (std::ssize(stack.layers) > limit)
                stack.layers.erase(stack.layers.begin());
        });
        builder.function("flip", [](Subject& stack) { std::ranges::reverse(stack.layers); });
        return builder.registerType();
    }

    Subject m_stack;
};

using MakeRig = std::unique_ptr<StackRig> (*)();

template <class Array, AccessKind How>
std::unique_ptr<StackRig> makeRig()
{
    return std::make_unique<RigOf<Array, How>>();
}

template <class Array>
void addRows(const char* name)
{
    QTest::addRow("%s", name) << &makeRig<Array, AccessKind::Field>;
    QTest::addRow("%s with a setter", name) << &makeRig<Array, AccessKind::Setter>;
    QTest::addRow("%s with only accessors", name) << &makeRig<Array, AccessKind::Accessors>;
}

std::unique_ptr<StackRig> currentRig()
{
    QFETCH_GLOBAL(MakeRig, make);
    return make();
}

const Sheet sky = skyAndTree()[0];
const Sheet tree = skyAndTree()[1];

Sheet withOpacity(Sheet sheet, int opacity)
{
    sheet.opacity = opacity;
    return sheet;
}

} // namespace

class ContainerKindsTest : public QObject
{
    Q_OBJECT
private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<MakeRig>("make");
        addRows<std::list<Sheet>>("list");
        addRows<std::deque<std::optional<Sheet>>>("optionals");
        addRows<std::vector<std::unique_ptr<Sheet>>>("unique");
        addRows<std::vector<std::shared_ptr<Sheet>>>("shared");
    }

    void whatASetterRemovesComesBack()
    {
        const auto rig = currentRig();
        History edit{std::vector{rig->target()}};
        for (const int limit : {1, 0})
            IQ_VERIFY_OK(edit["limit"].setValue(limit, EditPhase::Preview));
        IQ_VERIFY_OK(edit["limit"].cancelPreview());
        QVERIFY(rig->sheets() == skyAndTree());
        IQ_VERIFY_OK(edit["limit"].setValue(1));
        QVERIFY(edit.undo() && rig->sheets() == skyAndTree());
        QVERIFY(edit.redo() && rig->sheets() == Sheets{tree});
    }

    void undoWritesToNoOtherElement()
    {
        const auto rig = currentRig();
        History edit{std::vector{rig->target()}};
        IQ_VERIFY_OK(edit["layers[0].opacity"].setValue(50));
        rig->reverse();
        IQ_VERIFY_FAILS(edit.undo(), "since the edit");
        QVERIFY(rig->sheets() == Sheets({tree, withOpacity(sky, 50)}));
    }

    void operationsKeepEachElementWhole()
    {
        const auto rig = currentRig();
        History edit{std::vector{rig->target()}};
        IQ_VERIFY_OK(edit["layers"].duplicate(1));
        QVERIFY(rig->sheets() == Sheets({sky, tree, tree}));
        IQ_VERIFY_OK(edit["layers"].move(0, 1));
        IQ_VERIFY_OK(edit["layers"].remove(0));
        IQ_VERIFY_OK(edit["layers[0].opacity"].setValue(3));
        IQ_VERIFY_OK(Script("flip()").run(edit[""]));
        const Sheets last{tree, withOpacity(sky, 3)};
        QVERIFY(rig->sheets() == last);
        while (edit.canUndo())
            IQ_VERIFY_OK(edit.undo());
        QVERIFY(rig->sheets() == skyAndTree());
        while (edit.canRedo())
            IQ_VERIFY_OK(edit.redo());
        QVERIFY(rig->sheets() == last);
    }

    void aScriptRemovesTheElementThatItNames()
    {
        const auto rig = currentRig();
        History edit{std::vector{rig->target()}};
        IQ_VERIFY_OK(Script("arrayRemove(layers, 0)").run(edit[""]));
        QVERIFY(rig->sheets() == Sheets{tree});
        QVERIFY(edit.undo() && rig->sheets() == skyAndTree());
        QVERIFY(edit.redo() && rig->sheets() == Sheets{tree});
    }

    void aDraftRemovesTheElementThatAScriptNames()
    {
        const auto rig = currentRig();
        Draft draft(rig->target());
        IQ_VERIFY_OK(Script("arrayRemove(layers, 0)").run(EditSession({draft.target()})));
        IQ_VERIFY_OK(draft.apply());
        QVERIFY(rig->sheets() == Sheets{tree});
    }

    void aDraftReplaysItsOperations()
    {
        const auto rig = currentRig();
        Draft draft(rig->target());
        History edit{std::vector{draft.target()}};
        IQ_VERIFY_OK(edit["layers"].remove(0));
        IQ_VERIFY_OK(edit["layers[0].opacity"].setValue(8));
        UndoRecord record;
        IQ_VERIFY_OK(draft.apply(&record));
        QVERIFY(rig->sheets() == Sheets{withOpacity(tree, 8)});
        IQ_VERIFY_OK(record.undo());
        QVERIFY(rig->sheets() == skyAndTree());
    }

    void aDraftKeepsWhatTheHostDid()
    {
        const auto rig = currentRig();
        Draft draft(rig->target());
        History edit{std::vector{draft.target()}};
        IQ_VERIFY_OK(edit["layers"].duplicate(1));
        IQ_VERIFY_OK(edit["layers[0].opacity"].setValue(50));
        const Sheet moon{"moon", 1, {3}};
        rig->first().pixels = {4};
        rig->reverse();
        rig->append(moon);
        IQ_VERIFY_OK(draft.apply());
        const Sheets merged = rig->sheets();
        QVERIFY(std::ranges::is_permutation(merged, Sheets{tree, tree, {"sky", 50, {4}}, moon}));
    }
};

IQ_TEST_CLASS(ContainerKindsTest);
#include "containerkindstest.moc"
