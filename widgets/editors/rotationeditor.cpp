// Editor = "Rotation": a quaternion as turns about the fixed X, Y and Z axes, in that order.

#include "editors/builtineditors.h"
#include "model/cells/components.h"
#include "model/messages.h"
#include "model/values.h"
#include "types/specifierkeys.h"

#include <QtMath>

namespace inspeqt::detail {
namespace {

/// In degrees.
using Angles = std::array<double, 3>;
/// x, y, z, w
using Quaternion = std::array<double, 4>;

constexpr const char* componentNames[] = {"x i", "y j", "z k", "w scalar real"};

Quaternion toQuaternion(const Angles& angles)
{
    // Without this, a half turn would leave 6e-17 where 0 belongs.
    const auto clean = [](double component) { return std::abs(component) < 1e-15 ? 0 : component; };
    Angles s{};
    Angles c{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double half = qDegreesToRadians(std::fmod(angles[axis], 720) / 2);
        s[axis] = std::sin(half);
        c[axis] = std::cos(half);
    }
    return {clean(s[0] * c[1] * c[2] - c[0] * s[1] * s[2]),
            clean(c[0] * s[1] * c[2] + s[0] * c[1] * s[2]),
            clean(c[0] * c[1] * s[2] - s[0] * s[1] * c[2]),
            clean(c[0] * c[1] * c[2] + s[0] * s[1] * s[2])};
}

/// Of the two sets of angles that give a rotation, the one that turns less. `precision` is that of
/// the quaternion's numbers.
Angles toAngles(const Quaternion& quaternion, double precision)
{
    const auto [x, y, z, w] = quaternion;
    const double rising = std::hypot(w + y, x - z);
    const double falling = std::hypot(w - y, x + z);
    if (rising + falling == 0)
        return {};
    double halfDifference = qRadiansToDegrees(std::atan2(x - z, w + y));
    double halfSum = qRadiansToDegrees(std::atan2(x + z, w - y));
    // With Y at a right angle, X and Z turn about one line. X gets all of it.
    if (falling < precision * rising)
        halfSum = halfDifference;
    else if (rising < precision * falling)
        halfDifference = halfSum;

    const double middle = 2 * qRadiansToDegrees(std::atan2(rising, falling)) - 90;
    Angles first = {halfSum + halfDifference, middle, halfSum - halfDifference};
    Angles second = {first[0] + 180, 180 - middle, first[2] + 180};
    const double grid = std::round(0.01 / precision);
    const auto tidy = [grid](Angles& angles) {
        double total = 0;
        for (double& angle : angles) {
            angle = std::round(std::remainder(angle, 360) * grid) / grid;
            angle = angle == -180 ? 180 : angle;
            total += std::abs(angle);
        }
        return total;
    };
    return tidy(second) < tidy(first) ? second : first;
}

/// Whether a write starts an edit, or goes on with a drag.
enum class Move { First, Further };

/// Many sets of angles give one rotation. The row remembers those that the user chose, and shows
/// them whenever the rotation is theirs: during a drag, after it, and after an undo.
struct ChosenAngles
{
    static ChosenAngles of(const EditorContext& context)
    {
        return context.state(QStringLiteral("angles")).value<ChosenAngles>();
    }

    void add(const EditorContext& context, std::vector<Angles> angles, Move move)
    {
        constexpr qsizetype mostEdits = 64;
        if (move == Move::Further && !edits.isEmpty())
            edits.removeFirst();
        edits.prepend(std::move(angles));
        edits.resize(std::min(edits.size(), mostEdits));
        context.setState(QStringLiteral("angles"), QVariant::fromValue(*this));
    }

    /// Newest first; each has the angles of every object.
    QList<std::vector<Angles>> edits;
};

class Rotation
{
public:
    explicit Rotation(const EditorContext& context)
        : m_context(context)
        , m_components(context, componentNames)
        , m_precision(m_components.property(0).type().size() < sizeof(double) ? 1e-6 : 1e-11)
        , m_chosen(ChosenAngles::of(context))
    {
        for (const Components::Texts& texts : m_components.read())
            m_angles.push_back(anglesOf(texts, m_angles.size()));
    }

    std::vector<std::string> texts(std::size_t axis) const
    {
        std::vector<std::string> found;
        found.reserve(m_angles.size());
        for (const Angles& angles : m_angles)
            found.push_back(textFor(angles[axis], typeOf<double>()));
        return found;
    }

    Result turn(std::size_t axis, std::span<const std::string> values, EditPhase phase, Move move)
    {
        if (values.size() != m_angles.size())
            return m_context.handle().status();
        std::vector<Angles> turned = m_angles;
        std::vector<Components::Texts> objects = m_components.read();
        for (std::size_t i = 0; i < turned.size(); ++i) {
            if (numberIn(values[i]) == 0 && values[i] != "0" && values[i] != "-0")
                return refusal(Tr::tr("An angle must be finite."), Result::Kind::InvalidText);
            turned[i][axis] = numberIn(values[i]);
            const Quaternion quaternion = toQuaternion(turned[i]);
            for (std::size_t component = 0; component < 4 && turned[i] != m_angles[i]; ++component)
                objects[i][component] =
                    textFor(quaternion[component], m_components.property(component).type());
        }
        m_chosen.add(m_context, std::move(turned), move);
        return m_components.write(objects, phase);
    }

private:
    Angles anglesOf(const Components::Texts& texts, std::size_t object) const
    {
        Quaternion quaternion{};
        std::ranges::transform(texts, quaternion.begin(), numberIn);
        const auto isNear = [this](double a, double b) { return std::abs(a - b) < m_precision; };
        for (const std::vector<Angles>& edit : m_chosen.edits) {
            if (object < edit.size()
                && std::ranges::equal(toQuaternion(edit[object]), quaternion, isNear))
                return edit[object];
        }
        return toAngles(quaternion, m_precision);
    }

    EditorContext m_context;
    Components m_components;
    double m_precision;
    ChosenAngles m_chosen;
    std::vector<Angles> m_angles;
};

void editRotation(EditorCell& cell)
{
    static const Metadata degrees(std::vector<Metadata::Entry>{{keys::Units, "deg"}});
    const QString names[] = {Tr::tr("About X"), Tr::tr("About Y"), Tr::tr("About Z")};
    const Rotation rotation(cell);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        // A drag keeps the writer that it began with.
        const auto write = [context = EditorContext(cell), axis,
                            move = std::make_shared<Move>(Move::First)](
                               std::span<const std::string> values, EditPhase phase) {
            return Rotation(context).turn(axis, values, phase, std::exchange(*move, Move::Further));
        };
        cell.addField(typeOf<double>(), degrees, rotation.texts(axis), write)
            .setAccent(axisColor(axis))
            .setToolTip(names[axis]);
    }
}

bool isQuaternion(const EditorContext& context)
{
    const std::vector<const Property*> members = numberMembersOf(context.type());
    return members.size() == 4 && std::ranges::all_of(members, [](const Property* member) {
               return member->type().kind() == TypeKind::Real;
           });
}

} // namespace

void addRotationEditor(EditorRegistry& registry)
{
    registry.addNamed("Rotation", editRotation, isQuaternion);
}

} // namespace inspeqt::detail
