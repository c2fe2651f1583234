#include "edit/write/operations.h"

#include "types/access.h"
#include "types/editbudget.h"

namespace inspeqt::detail {
namespace {

using Kind = Relocation::Kind;

class Splice final : public Operation
{
public:
    Splice(Direction inserts, std::size_t index, std::size_t count, ElementContents contents)
        : m_inserts(inserts)
        , m_index(index)
        , m_count(count)
        , m_contents(std::move(contents))
    {
    }

    std::vector<Relocation> relocations(const Path& path, Direction direction) const override
    {
        return {{direction == m_inserts ? Kind::Inserted : Kind::Removed, path, m_index, m_count}};
    }

    bool apply(ValueWriter& writer, ObjectRef array, Direction direction) override
    {
        const ArrayOps& ops = *shapeOf(*array.type()).array;
        const bool inserts = direction == m_inserts;
        if (m_index + (inserts ? 0 : m_count) > containerSize(array))
            return false;
        const bool isNew =
            inserts && (!m_parked.isValid() || containerSize(m_parked.ref()) != m_count);
        if (!inserts) {
            m_parked = makeSpare(*array.type());
            ops.transfer(array.address(), m_index, m_count, m_parked.ref().address(), 0);
        } else {
            // New elements are made apart, so that a constructor that throws leaves the array
            // alone.
            if (isNew)
                m_parked = makeSpare(*array.type());
            for (std::size_t i = 0; isNew && i < m_count; ++i) {
                insertElement(m_parked.ref(), i);
                if (i == 0)
                    EditBudget::spendOnElements(m_parked.ref(), 0, m_count);
            }
            ops.transfer(m_parked.ref().address(), 0, m_count, array.address(), m_index);
        }
        writer.log().relocations.push_back(relocations(writer.path(), direction).front());
        if (isNew)
            fill(writer, array);
        return true;
    }

    void describe(ChangeData::Event& event, Direction direction) const override
    {
        if (m_count != 1)
            return;
        event.kind = direction == m_inserts ? ChangeKind::Insert : ChangeKind::Remove;
        event.index = m_index;
    }

    bool changesSize() const override { return true; }

    ElementRange affectedRange(Direction direction) const override
    {
        return {m_index, direction == m_inserts ? 0 : m_count};
    }

private:
    void fill(ValueWriter& writer, ObjectRef array)
    {
        const ElementContents contents = std::exchange(m_contents, {});
        const AccessMode mode = writer.mode();
        for (std::size_t i = 0; i < m_count && contents.stored.form != TreeForm::Keep; ++i) {
            writer.writeElement(array, m_index + i, contents.stored, ValueWriter::Age::New);
            writer.setMode(AccessMode::Field);
            writer.writeElement(array, m_index + i, contents.fields, ValueWriter::Age::Old);
            writer.setMode(mode);
        }
    }

    Direction m_inserts;
    std::size_t m_index;
    std::size_t m_count;
    ElementContents m_contents;
    Value m_parked;
};

class Move final : public Operation
{
public:
    Move(TypeKind container, std::size_t from, std::size_t to)
        : m_isOfEntry(container != TypeKind::Array)
        , m_from(from)
        , m_to(to)
    {
    }

    std::vector<Relocation> relocations(const Path& path, Direction direction) const override
    {
        const auto [from, to] = ends(direction);
        // An entry's path holds its key, which stays.
        if (m_isOfEntry)
            return {{Kind::Inserted, path}};
        return {{Kind::Moved, path, from, to}};
    }

    bool apply(ValueWriter& writer, ObjectRef container, Direction direction) override
    {
        const auto [from, to] = ends(direction);
        if (std::max(from, to) >= containerSize(container))
            return false;
        if (const Shape& shape = shapeOf(*container.type()); m_isOfEntry)
            shape.map->move(container.address(), from, to);
        else
            shape.array->move(container.address(), from, to);
        writer.log().relocations.push_back(relocations(writer.path(), direction).front());
        return true;
    }

    void describe(ChangeData::Event& event, Direction direction) const override
    {
        event.kind = ChangeKind::Move;
        std::tie(event.index, event.newIndex) = ends(direction);
    }

    ElementRange affectedRange(Direction direction) const override
    {
        return {ends(direction).first, 1};
    }

private:
    std::pair<std::size_t, std::size_t> ends(Direction direction) const
    {
        return direction == Direction::Forward ? std::pair(m_from, m_to) : std::pair(m_to, m_from);
    }

    bool m_isOfEntry;
    std::size_t m_from;
    std::size_t m_to;
};

class EntrySplice final : public Operation
{
public:
    EntrySplice(Direction inserts, std::vector<EntryKey> keys, ElementContents contents,
                std::optional<std::size_t> position)
        : m_inserts(inserts)
        , m_keys(std::move(keys))
        , m_parked(m_keys.size())
        , m_positions(m_keys.size(), position)
        , m_contents(std::move(contents))
    {
    }

    std::vector<Relocation> relocations(const Path& path, Direction direction) const override
    {
        if (direction == m_inserts)
            return {{Kind::Inserted, path}};
        std::vector<Relocation> gone;
        gone.reserve(m_keys.size());
        for (const EntryKey& key : m_keys)
            gone.push_back({Kind::Gone, withStep(path, key.step)});
        return gone;
    }

    bool apply(ValueWriter& writer, ObjectRef container, Direction direction) override
    {
        const MapOps& ops = *shapeOf(*container.type()).map;
        const bool inserts = direction == m_inserts;
        for (const EntryKey& key : m_keys) {
            if ((ops.find(container.address(), key.value.ref().address()) != nullptr) == inserts)
                return false;
        }
        // They go last first, and return in the opposite order, each to the place that it left.
        for (std::size_t i = 0; i < m_keys.size(); ++i) {
            if (inserts)
                putIn(writer, container, i);
            else
                takeOut(container, m_keys.size() - 1 - i);
        }
        for (Relocation& relocation : relocations(writer.path(), direction))
            writer.log().relocations.push_back(std::move(relocation));
        return true;
    }

    void describe(ChangeData::Event& event, Direction direction) const override
    {
        if (m_keys.size() != 1)
            return;
        event.kind = direction == m_inserts ? ChangeKind::Insert : ChangeKind::Remove;
        event.key = keyText(m_keys[0].step);
    }

    bool changesSize() const override { return true; }

private:
    /// Each entry has a container of its own, whose comparator then never has to work.
    void takeOut(ObjectRef container, std::size_t i)
    {
        const MapOps& ops = *shapeOf(*container.type()).map;
        const void* key = m_keys[i].value.ref().address();
        if (ops.move)
            m_positions[i] = ops.positionOf(container.address(), key);
        m_parked[i] = makeSpare(*container.type());
        ops.transfer(container.address(), key, m_parked[i].ref().address(), nullptr);
    }

    void putIn(ValueWriter& writer, ObjectRef container, std::size_t i)
    {
        const Type& type = *container.type();
        const MapOps& ops = *shapeOf(type).map;
        const void* key = m_keys[i].value.ref().address();
        const bool isNew = !m_parked[i].isValid() || containerSize(m_parked[i].ref()) != 1;
        if (isNew && EditBudget::isOpen())
            EditBudget::spend(footprintOf({key, *type.keyType()}) +=
                              {type.valueType() ? type.valueType()->size() : 0, 1});
        if (isNew)
            insertEntry(container, copyKey(type, key));
        else
            ops.transfer(m_parked[i].ref().address(), nullptr, container.address(), nullptr);
        if (const std::size_t last = containerSize(container) - 1;
            ops.move && m_positions[i].value_or(last) < last)
            ops.move(container.address(), last, *m_positions[i]);
        if (!isNew || m_contents.stored.form == TreeForm::Keep)
            return;
        const AccessMode mode = writer.mode();
        writer.writeEntry(container, key, m_keys[i].step, m_contents.stored, ValueWriter::Age::New);
        writer.setMode(AccessMode::Field);
        writer.writeEntry(container, key, m_keys[i].step, m_contents.fields, ValueWriter::Age::Old);
        writer.setMode(mode);
    }

    Direction m_inserts;
    std::vector<EntryKey> m_keys;
    std::vector<Value> m_parked;
    /// Where each entry stood when it was taken out, in a map whose entries can be moved.
    std::vector<std::optional<std::size_t>> m_positions;
    ElementContents m_contents;
};

class Rename final : public Operation
{
public:
    Rename(EntryKey from, EntryKey to)
        : m_keys{std::move(from), std::move(to)}
    {
    }

    std::vector<Relocation> relocations(const Path& path, Direction direction) const override
    {
        return {
            {Kind::Renamed, withStep(path, before(direction).step), 0, 0, after(direction).step}};
    }

    bool apply(ValueWriter& writer, ObjectRef container, Direction direction) override
    {
        const MapOps& ops = *shapeOf(*container.type()).map;
        const void* oldKey = before(direction).value.ref().address();
        Value newKey = copyKey(*container.type(), after(direction).value.ref().address());
        const void* entry = ops.find(container.address(), oldKey);
        const void* rival = ops.find(container.address(), newKey.ref().address());
        if (!entry || (rival && rival != entry))
            return false;
        ops.transfer(container.address(), oldKey, container.address(), newKey.ref().address());
        writer.log().relocations.push_back(relocations(writer.path(), direction).front());
        return true;
    }

    void describe(ChangeData::Event& event, Direction direction) const override
    {
        event.kind = ChangeKind::Rename;
        event.key = keyText(before(direction).step);
        event.newKey = keyText(after(direction).step);
    }

private:
    const EntryKey& before(Direction direction) const
    {
        return m_keys[direction == Direction::Forward ? 0 : 1];
    }
    const EntryKey& after(Direction direction) const { return before(opposite(direction)); }

    std::array<EntryKey, 2> m_keys;
};

} // namespace

std::unique_ptr<Operation> insertElements(std::size_t index, std::size_t count,
                                          ElementContents contents)
{
    return std::make_unique<Splice>(Direction::Forward, index, count, std::move(contents));
}

std::unique_ptr<Operation> removeElements(std::size_t index, std::size_t count)
{
    return std::make_unique<Splice>(Direction::Back, index, count, ElementContents());
}

std::unique_ptr<Operation> moveElement(TypeKind container, std::size_t from, std::size_t to)
{
    return std::make_unique<Move>(container, from, to);
}

std::unique_ptr<Operation> insertEntry(EntryKey key, ElementContents contents,
                                       std::optional<std::size_t> position)
{
    std::vector<EntryKey> keys;
    keys.push_back(std::move(key));
    return std::make_unique<EntrySplice>(Direction::Forward, std::move(keys), std::move(contents),
                                         position);
}

std::unique_ptr<Operation> removeEntries(std::vector<EntryKey> keys)
{
    return std::make_unique<EntrySplice>(Direction::Back, std::move(keys), ElementContents(),
                                         std::nullopt);
}

std::unique_ptr<Operation> renameEntry(EntryKey from, EntryKey to)
{
    return std::make_unique<Rename>(std::move(from), std::move(to));
}

std::string keyText(const PathStep& step)
{
    if (step.kind == PathStep::Kind::Index)
        return std::to_string(step.index);
    return step.kind == PathStep::Kind::Position ? '#' + std::to_string(step.index) : step.text;
}

} // namespace inspeqt::detail
