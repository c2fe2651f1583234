// Random edits, undo and drafts against a plain model, while the host changes the same objects.
// Each step gives the model's result, or fails and changes nothing; and it may fail only where the
// host has been at work. INSPEQT_MODEL_SEEDS sets the number of seeds for each test.

#include "reflection/random/boardedits.h"
#include "support/testsuite.h"

#include <inspeqt/draft.h>
#include <inspeqt/reflection.h>

#include <stdexcept>
#include <utility>

using namespace boards;
using namespace inspeqt;

namespace {

void require(bool holds, const std::string& fault)
{
    if (!holds)
        throw std::runtime_error(fault);
}

void requireNone(const std::string& fault, const std::string& context)
{
    require(fault.empty(), context + fault);
}

bool isSame(const Boards& a, const Boards& b)
{
    std::array<std::vector<int>, 2> ids;
    for (std::size_t i = 0; i < 2; ++i) {
        Boards copy = i == 0 ? a : b;
        forEachItem(copy, [&](const Item& item) { ids[i].push_back(item.id); });
    }
    return ids[0] == ids[1] && difference(a, b).empty();
}

Boards withoutSerials(Boards boards)
{
    forEachItem(boards, [](Item& item) { item.serial = 0; });
    return boards;
}

struct Lock
{
    void lock() { clashes += std::exchange(isHeld, true) ? 1 : 0; }
    void unlock() { isHeld = false; }

    bool isHeld = false;
    int clashes = 0;
};

/// The source or a draft's copy, with its model and its undo history.
struct Side
{
    struct Entry
    {
        UndoRecord record;
        Boards before;
        Boards after;
    };

    explicit Side(const Target& target)
        : session({target})
    {
        session.setUndoSink([this](const UndoRecord& record) { lastRecord = record; });
    }
    void remember(Boards before)
    {
        if (UndoRecord record = std::exchange(lastRecord, {}); !record.isObsolete()) {
            done.push_back({std::move(record), std::move(before), model});
            undone.clear();
        }
    }

    EditSession session;
    Boards model;
    UndoRecord lastRecord;
    std::vector<Entry> done;
    std::vector<Entry> undone;
};

class Run
{
public:
    Run(unsigned seed, bool makesTwins)
        : editor(seed, makesTwins)
        , m_boards{editor.newBoard(), editor.newBoard()}
        , m_source(group(seed % 4))
        , m_host(m_source)
    {
        Board::batch = 0;
        m_host.model = m_boards;
    }

    /// Changes the boards behind the library's back.
    void meddle(const std::function<std::string(Boards&)>& change)
    {
        log += "\nthe host: " + change(m_host.model);
        m_boards = m_host.model;
    }

    void edit(const std::function<Edit(Boards&)>& make)
    {
        Boards before = side().model;
        const Edit edit = make(side().model);
        editor.number(side().model);
        log += '\n' + edit.description;
        const Result result = edit.run(side().session);
        require(edit.isRefused != static_cast<bool>(result), "the answer: " + result.message());
        verify();
        side().remember(std::move(before));
    }

    void undo() { replay(true); }
    void redo() { replay(false); }

    void openDraft()
    {
        log += "\nopen a draft";
        m_draft.emplace(m_source);
        require(static_cast<bool>(m_draft->status()), m_draft->status().message());
        startAgain();
    }

    void apply()
    {
        log += "\napply";
        const Boards before = m_host.model;
        const Merge merge{Merge::Kind::Draft, m_base, m_copy->model, before};
        const Result result = m_draft->apply(&m_host.lastRecord);
        if (!accept(result, merge, m_boards, m_host.model))
            return editor.below(2) == 0 ? revert() : pull();
        require(!m_draft->isChanged(), "the draft is still changed");
        m_host.remember(before);
        startAgain();
    }

    void pull()
    {
        const Boards mine = m_copy->model;
        const Merge merge{Merge::Kind::Draft, m_base, mine, m_host.model, true};
        if (merge.hasConflict())
            return revert();
        log += "\npull";
        const Result result = m_draft->pull();
        if (accept(result, merge, copied(), m_copy->model))
            m_base = m_host.model;
        verify();
    }

    void revert()
    {
        log += "\nrevert";
        require(static_cast<bool>(m_draft->revert()), "it failed");
        startAgain();
    }

    void closeDraft()
    {
        log += "\nclose the draft";
        m_copy.reset();
        m_draft.reset();
    }

    Editor editor;
    std::string log;

private:
    Target group(unsigned guards)
    {
        std::vector<NamedTarget> parts;
        for (std::size_t i = 0; i < m_boards.size(); ++i) {
            Lock& lock = m_locks[guards == 1 ? 0 : i];
            Target part = Target::resolve([this, i, guards, &lock] {
                m_unguardedUses += guards > 0 && !lock.isHeld ? 1 : 0;
                return &m_boards[i];
            });
            if (guards == 3) {
                part.setGuard([&lock](const auto& work) {
                    lock.lock();
                    work();
                    lock.unlock();
                });
            } else if (guards > 0) {
                part.setGuard(lock);
            }
            parts.push_back({i == 0 ? "a" : "b", part});
        }
        return Target::group(parts);
    }

    Side& side() { return m_copy ? *m_copy : m_host; }

    Boards copied() const
    {
        Boards boards;
        for (std::size_t i = 0; i < boards.size(); ++i) {
            const auto board = m_copy->session.handle(i == 0 ? "a" : "b").value<Board>();
            require(board.has_value(), "the copy cannot be read");
            boards[i] = *board;
        }
        return boards;
    }

    void startAgain()
    {
        forEachItem(m_host.model, [](Item& item) { item.original = 0; });
        m_base = m_host.model;
        m_copy.emplace(m_draft->target()).model = m_base;
        verify();
    }

    void verify() const
    {
        requireNone(difference(m_boards, m_host.model), "in the source, ");
        if (m_copy) {
            requireNone(difference(withoutSerials(copied()), withoutSerials(m_copy->model)),
                        "in the copy, ");
        }
        require(m_unguardedUses == 0, "a board was used without its guard");
        require(m_locks[0].clashes + m_locks[1].clashes == 0, "a guard was entered twice");
    }

    /// Returns whether the step was made.
    bool accept(const Result& result, const Merge& merge, Boards actual, Boards& model)
    {
        if (!result) {
            log += " (" + result.message() + ')';
            require(!isSame(merge.base, merge.theirs), "it failed, though the host did nothing");
            verify();
            return false;
        }
        require(!merge.hasConflict(), "it succeeded in spite of a conflict");
        requireNone(merge.check(actual), "it succeeded, but in ");
        model = std::move(actual);
        return true;
    }

    void replay(bool isUndo)
    {
        std::vector<Side::Entry>& from = isUndo ? side().done : side().undone;
        if (from.empty())
            return;
        log += isUndo ? "\nundo" : "\nredo";
        Side::Entry entry = std::move(from.back());
        from.pop_back();
        const Boards now = side().model;
        const Merge merge{Merge::Kind::Undo, isUndo ? entry.after : entry.before,
                          isUndo ? entry.before : entry.after, now, m_copy.has_value()};
        const Result result = isUndo ? entry.record.undo() : entry.record.redo();
        if (accept(result, merge, m_copy ? copied() : m_boards, side().model))
            (isUndo ? side().undone : side().done).push_back(std::move(entry));
    }

    Boards m_boards;
    std::array<Lock, 2> m_locks;
    int m_unguardedUses = 0;
    Target m_source;
    Side m_host;
    std::optional<Draft> m_draft;
    std::optional<Side> m_copy;
    /// The source as the draft last took it in.
    Boards m_base;
};

enum Activity { Undoes = 1, Drafts = 2, Meddles = 4 };

void walkAtRandom(Run& run, int activities)
{
    if (activities & Drafts)
        run.openDraft();
    for (int step = 0; step < 30; ++step) {
        const std::size_t roll = run.editor.below(20);
        if (roll < 3 && (activities & Meddles))
            run.meddle([&](Boards& boards) { return run.editor.meddle(boards); });
        else if (roll >= 3 && roll < 7 && (activities & Undoes))
            run.undo();
        else if (roll >= 7 && roll < 9 && (activities & Undoes))
            run.redo();
        else if (roll >= 9 && roll < 11 && (activities & Drafts))
            run.apply();
        else if (roll == 11 && (activities & Drafts))
            run.pull();
        else
            run.edit([&](Boards& model) { return run.editor.edit(model); });
    }
    if (!(activities & Drafts))
        return;
    run.apply();
    run.closeDraft();
    for (int step = 0; step < 3 && (activities & Undoes); ++step)
        run.undo();
}

/// Empty, or what went wrong and the steps that led to it.
std::string attempt(unsigned seed, bool makesTwins, const std::function<void(Run&)>& steps)
{
    Run run(seed, makesTwins);
    try {
        steps(run);
    } catch (const std::runtime_error& fault) {
        constexpr std::size_t room = 700;
        return "seed " + std::to_string(seed) + ": " + fault.what() + "\nafter"
            + run.log.substr(run.log.size() - std::min(run.log.size(), room));
    }
    return {};
}

unsigned seedCount(unsigned usual)
{
    const int given = qEnvironmentVariableIntValue("INSPEQT_MODEL_SEEDS");
    return given > 0 ? static_cast<unsigned>(given) : usual;
}

void grow(Run& run, Items Board::* list, std::size_t size)
{
    run.meddle([&](Boards& boards) {
        Board& board = boards[0];
        while ((board.*list).size() < size)
            (board.*list).push_back(run.editor.newItem());
        board.setRanked(board.ranked);
        board.count = static_cast<int>(board.samples.size());
        return "grow to " + std::to_string(size);
    });
}

/// Large runs are slow, so there is one for each fifty small ones.
std::string attemptLarge(const std::function<void(Run&)>& steps)
{
    std::string fault;
    for (unsigned seed = 0; fault.empty() && seed * 50 < seedCount(1); ++seed)
        fault = attempt(seed, false, steps);
    return fault;
}

} // namespace

class ModelTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void eachStepIsRightOrChangesNothing_data()
    {
        QTest::addColumn<int>("activities");
        QTest::newRow("undo") << int(Undoes);
        QTest::newRow("undo, host") << (Undoes | Meddles);
        QTest::newRow("draft") << int(Drafts);
        QTest::newRow("draft, host") << (Drafts | Meddles);
        QTest::newRow("draft, undo") << (Drafts | Undoes);
        QTest::newRow("draft, undo, host") << (Drafts | Undoes | Meddles);
    }
    void eachStepIsRightOrChangesNothing()
    {
        QFETCH(int, activities);
        for (unsigned seed = 0; seed < seedCount(12); ++seed) {
            const bool makesTwins = !(activities & Meddles) && seed / 4 % 2 == 0;
            const std::string fault =
                attempt(seed, makesTwins, [&](Run& run) { walkAtRandom(run, activities); });
            QVERIFY2(fault.empty(), fault.c_str());
        }
    }

    void aLargeSiblingIsRestored()
    {
        const std::string fault = attemptLarge([](Run& run) {
            grow(run, &Board::samples, 1'400 + run.editor.below(200));
            run.edit([&](Boards& model) { return run.editor.setCount(model[0], "a", 10); });
            run.undo();
            run.redo();
        });
        QVERIFY2(fault.empty(), fault.c_str());
    }

    void aLargeArrayThatItsSetterSortsIsRestored()
    {
        const std::string fault = attemptLarge([](Run& run) {
            grow(run, &Board::ranked, 25'100);
            run.edit([&](Boards& model) {
                Items given = model[0].ranked;
                Edit edit = run.editor.setWeight(given, "a.ranked", run.editor.below(given.size()));
                model[0].setRanked(std::move(given));
                return edit;
            });
            run.undo();
        });
        QVERIFY2(fault.empty(), fault.c_str());
    }

    void aLargeArrayIsMerged()
    {
        const std::string fault = attemptLarge([](Run& run) {
            grow(run, &Board::items, 2'100 + run.editor.below(100));
            run.openDraft();
            run.edit([&](Boards& model) { return run.editor.press(model[0], "a", "load"); });
            run.edit([&](Boards& model) {
                return run.editor.remove(model[0].items, "a.items", run.editor.below(100));
            });
            run.apply();
        });
        QVERIFY2(fault.empty(), fault.c_str());
    }

    void aLargeArrayIsComparedWithItsDefault()
    {
        for (unsigned seed = 0; seed * 50 < seedCount(1); ++seed) {
            Table table;
            const PropertyHandle cells = EditSession({Target::borrow(table)}).handle("cells");
            QVERIFY(!cells.differsFromDefault());
            table.cells[table.cells.size() - 1 - seed % table.cells.size()] = 1;
            QVERIFY(cells.differsFromDefault());
            IQ_VERIFY_OK(cells.resetToDefault());
            QVERIFY(table.cells == Table().cells);
        }
    }
};

IQ_TEST_CLASS(ModelTest);

#include "modeltest.moc"
