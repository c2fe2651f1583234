#include "formats/schema/validator.h"

#include "expression/scalartext.h"
#include "types/failure.h"

#include <algorithm>

namespace inspeqt::detail::schema {

namespace {

using Kind = Fault::Kind;

/// Rules within rules, over all the levels of a value: four for each level that JSON may have.
constexpr std::size_t deepestEvaluation = 4 * maxDepth;
/// A verdict that took this many steps is kept. No work is then repeated but in small pieces, and
/// so no schema takes exponential time.
constexpr std::size_t stepsWorthKeeping = 48;
constexpr std::size_t levelsAtAGlance = 2;
constexpr std::size_t childrenAtAGlance = 64;

} // namespace

/// One rule applied to one value. The functions that recurse leave all wording to those that do
/// not, which keeps their stack frames small.
class Validator::Evaluation
{
public:
    Evaluation(Validator& validator, const Rule& rule, const Question& question, Verdict& verdict)
        : m_validator(validator)
        , m_rule(rule)
        , m_question(question)
        , m_verdict(verdict)
    {
        if (m_question.value.kind() == JsonKind::Array ? rule.unevaluatedItems
                                                       : rule.unevaluatedProperties)
            m_question.tracksChildren = true;
    }

    void run()
    {
        m_verdict.isCertain = !m_rule.isUnknown;
        if (!checkOwn())
            return;
        if (value().kind() == JsonKind::Object)
            checkKeys();
        else if (value().kind() == JsonKind::Array)
            checkElementsTogether();
        if (isContainerKind(value().kind()))
            checkChildren();
        for (const Rule* part : m_rule.allOf)
            require(part);
        if (!m_rule.anyOf.empty())
            checkBranches(m_rule.anyOf);
        if (!m_rule.oneOf.empty())
            checkBranches(m_rule.oneOf);
        if (m_rule.negated)
            checkNegation();
        if (m_rule.condition)
            require(consequence());
        for (const Dependency& dependency : m_rule.dependencies) {
            if (dependency.rule && value().find(dependency.key))
                require(dependency.rule);
        }
        if (m_question.tracksChildren)
            checkUnevaluated();
    }

private:
    struct Child
    {
        JsonView value;
        std::size_t position;
    };

    JsonView value() const { return m_question.value; }
    bool isOver() const
    {
        return !m_verdict.isValid
            && (!m_question.explains || m_verdict.problems.size() > mostProblems);
    }

    void fail(FunctionRef<Fault()> wording)
    {
        m_verdict.isValid = false;
        if (m_question.explains)
            m_verdict.add(Problem(wording()));
    }
    void failWith(FunctionRef<std::string()> cause)
    {
        fail([&] { return Fault{Kind::Other, cause()}; });
    }
    void failAt(const Child& child, FunctionRef<Fault()> wording)
    {
        m_verdict.isValid = false;
        if (m_question.explains)
            addOfChild(Problem(wording()), child);
    }
    void addOfChild(Problem&& problem, const Child& child)
    {
        const bool isElement = value().kind() == JsonKind::Array;
        problem.moveOut(isElement ? PathStep::element(child.position)
                                  : PathStep::member(child.value.name()),
                        child.position);
        m_verdict.add(std::move(problem));
    }

    /// False if the value is of a wrong kind, after which other problems would be noise.
    bool checkOwn()
    {
        if (!m_question.explains) {
            m_verdict.isValid = satisfiesOwn(m_rule, value(), m_validator.m_matcher);
        } else if (std::optional<Fault> fault = ownFault(m_rule, value(), m_validator.m_matcher)) {
            m_verdict.add(Problem(*fault));
            if (fault->kind != Kind::Other)
                return false;
        }
        if (m_rule.multipleOf && value().kind() == JsonKind::Number
            && !ExactNumber(value().spelling()).isMultipleOf(m_rule.multipleOf->number)) {
            failWith([&] {
                return described(value()) + " is not a multiple of "
                    + std::string(m_rule.multipleOf->spelling);
            });
        }
        return !isOver();
    }

    void checkKeys()
    {
        const auto checkPresent = [&](const std::string& key, const std::string* dependent) {
            if (isOver() || value().find(key))
                return;
            fail([&] {
                return Fault{Kind::Missing,
                             dependent ? "the member " + excerpt(key) + " is missing, which "
                                     + excerpt(*dependent) + " requires"
                                       : "the required member " + excerpt(key) + " is missing",
                             {excerpt(key)}};
            });
        };
        for (const std::string& key : m_rule.required)
            checkPresent(key, nullptr);
        for (const Dependency& dependency : m_rule.dependencies) {
            if (dependency.required.empty() || !value().find(dependency.key))
                continue;
            for (const std::string& key : dependency.required)
                checkPresent(key, &dependency.key);
        }
        if (!m_rule.memberCount.isLimited())
            return;
        std::size_t count = 0;
        for (const JsonView member : value())
            count += member.isOverridden() ? 0U : 1U;
        if (!m_rule.memberCount.contains(count))
            failWith([&] { return countCause(count, m_rule.memberCount, "member", "members"); });
    }

    void checkElementsTogether()
    {
        if (m_rule.itemCount.isLimited() && !m_rule.itemCount.contains(value().size()))
            failWith([&] {
                return countCause(value().size(), m_rule.itemCount, "element", "elements");
            });
        if (!m_rule.hasUniqueItems || m_question.reach != CountRange::unlimited)
            return;
        std::unordered_map<std::string, std::size_t> seen;
        forEachChild([&](const Child& child) {
            const auto first = seen.emplace(canonicalText(child.value), child.position).first;
            if (first->second != child.position) {
                failAt(child, [&] {
                    return Fault{Kind::Other,
                                 "it is the same as element " + std::to_string(first->second)
                                     + ", and all must differ"};
                });
            }
        });
    }

    template <class Visit>
    void forEachChild(Visit visit)
    {
        const std::size_t most = m_question.reach == CountRange::unlimited ? CountRange::unlimited
            : m_question.reach == 0                                        ? 0
                                                                           : childrenAtAGlance;
        const bool isObject = value().kind() == JsonKind::Object;
        std::size_t position = 0;
        for (const JsonView child : value()) {
            if (isOver())
                return;
            if (position == most) {
                m_verdict.isCertain = false;
                return;
            }
            ++m_validator.m_steps;
            if (!isObject || !child.isOverridden())
                visit(Child{child, position});
            ++position;
        }
    }

    void checkChildren()
    {
        if (value().kind() == JsonKind::Array) {
            if (m_rule.items || !m_rule.prefixItems.empty())
                forEachChild(
                    [this](const Child& child) { checkChild(m_rule.item(child.position), child); });
            if (m_rule.contains)
                checkContains();
        } else if (!m_rule.properties.empty() || !m_rule.patternProperties.empty()
                   || m_rule.additionalProperties || m_rule.propertyNames) {
            forEachChild([this](const Child& child) { checkMember(child); });
        }
    }

    void checkMember(const Child& member)
    {
        const std::string key = member.value.key();
        if (m_rule.propertyNames)
            checkName(member, key);
        const Rule* own = m_rule.property(key);
        checkChild(own, member);
        bool isKnown = own != nullptr;
        for (const auto& [pattern, rule] : m_rule.patternProperties) {
            const std::optional<bool> matches =
                pattern ? matchesKey(*pattern, member, key) : std::nullopt;
            isKnown = isKnown || matches.value_or(true);
            if (!matches)
                m_verdict.isCertain = false;
            else if (*matches)
                checkChild(rule, member);
        }
        if (!isKnown)
            checkChild(m_rule.additionalProperties, member);
    }

    std::optional<bool> matchesKey(const Pattern& pattern, const Child& member,
                                   const std::string& key)
    {
        const std::optional<bool> matches = m_validator.m_matcher.search(pattern, key);
        if (!matches)
            failAt(member, [&] { return Fault{Kind::Other, undecidedCause(pattern)}; });
        return matches;
    }

    void checkName(const Child& member, const std::string& key)
    {
        const auto name = std::make_unique<JsonSlot>();
        name->value.content = key;
        // Positions counted from the far end tell a name from its member.
        Verdict verdict = m_validator.evaluate(
            m_rule.propertyNames, m_validator.about(JsonView(*name), ~member.position, m_question));
        m_verdict.isCertain = m_verdict.isCertain && verdict.isCertain;
        if (!verdict.isValid)
            failAt(member, [&] {
                return Fault{Kind::Unexpected,
                             "this name is not allowed: " + verdict.problems[0].fault().cause};
            });
    }

    void checkChild(const Rule* rule, const Child& child)
    {
        if (!rule)
            return;
        if (m_question.tracksChildren)
            m_verdict.markEvaluated(child.position);
        if (rule->types == 0)
            return failAsUnexpected(child);
        Verdict verdict =
            m_validator.evaluate(rule, m_validator.about(child.value, child.position, m_question));
        m_verdict.isCertain = m_verdict.isCertain && verdict.isCertain;
        m_verdict.isValid = m_verdict.isValid && verdict.isValid;
        for (Problem& problem : verdict.problems)
            addOfChild(std::move(problem), child);
    }

    void failAsUnexpected(const Child& child)
    {
        failAt(child, [&] {
            return Fault{Kind::Unexpected,
                         value().kind() == JsonKind::Array
                             ? "no element is allowed at this position"
                             : unexpectedCause(m_rule, child.value.key())};
        });
    }

    void checkContains()
    {
        std::size_t certain = 0;
        std::size_t possible = 0;
        forEachChild([&](const Child& child) {
            Question question = m_validator.about(child.value, child.position, m_question);
            question.explains = false;
            const Verdict verdict = m_validator.evaluate(m_rule.contains, question);
            possible += verdict.isValid ? 1 : 0;
            certain += verdict.isValid && verdict.isCertain ? 1 : 0;
            if (verdict.isValid && m_question.tracksChildren && m_rule.containsEvaluates)
                m_verdict.markEvaluated(child.position);
        });
        const bool hasSeenAll = m_question.reach == CountRange::unlimited;
        m_verdict.isCertain = m_verdict.isCertain && certain == possible && hasSeenAll;
        if (certain > m_rule.containsCount.most
            || (hasSeenAll && possible < m_rule.containsCount.least)) {
            failWith([&] {
                return countCause(possible, m_rule.containsCount, "element of the required kind",
                                  "elements of the required kind");
            });
        }
    }

    void checkUnevaluated()
    {
        const Rule* rule = value().kind() == JsonKind::Array ? m_rule.unevaluatedItems
                                                             : m_rule.unevaluatedProperties;
        if (!rule || !m_verdict.isCertain || !isContainerKind(value().kind()))
            return;
        forEachChild([&](const Child& child) {
            if (child.position >= m_verdict.evaluated.size()
                || !m_verdict.evaluated[child.position])
                checkChild(rule, child);
        });
    }

    Verdict test(const Rule* rule)
    {
        Question question = m_question;
        question.explains = false;
        return m_validator.evaluate(rule, question);
    }

    /// A part that fails still counts as having evaluated its members, so that they are not
    /// reported as unknown too.
    void require(const Rule* rule)
    {
        if (!rule || isOver())
            return;
        Verdict verdict = m_validator.evaluate(rule, m_question);
        m_verdict.takeAnnotations(verdict);
        m_verdict.isValid = m_verdict.isValid && verdict.isValid;
        m_verdict.addAll(verdict.problems);
    }

    void checkBranches(const Rules& branches)
    {
        const bool isExclusive = &branches == &m_rule.oneOf;
        std::size_t certain = 0;
        bool fitsAny = false;
        for (std::size_t i = 0; i < branches.size() && !isOver(); ++i) {
            const Verdict verdict = test(branches[i]);
            if (!verdict.isValid)
                continue;
            fitsAny = true;
            certain += verdict.isCertain ? 1 : 0;
            m_verdict.takeAnnotations(verdict);
            if (!isExclusive && certain > 0 && !m_question.tracksChildren)
                return;
        }
        if (isExclusive && certain > 1)
            failAsAmbiguous(certain);
        else if (!fitsAny && !isOver())
            failAsUnfitting(branches);
    }

    void failAsAmbiguous(std::size_t count)
    {
        failWith([&] {
            return "it fits " + std::to_string(count)
                + " of its forms at once, and may fit only one";
        });
    }

    void failAsUnfitting(const Rules& branches)
    {
        m_verdict.isValid = false;
        if (!m_question.explains)
            return;
        std::vector<Verdict> verdicts;
        for (const Rule* branch : branches) {
            verdicts.push_back(m_validator.evaluate(branch, m_question));
            m_verdict.takeAnnotations(verdicts.back());
        }
        std::vector<Problem> problems = branchProblems(verdicts, value());
        m_verdict.addAll(problems);
    }

    void checkNegation()
    {
        if (isOver())
            return;
        const Verdict verdict = test(m_rule.negated);
        if (verdict.isValid && verdict.isCertain)
            failWith([&] { return negationCause(*m_rule.negated, value()); });
        else if (verdict.isValid)
            m_verdict.isCertain = false;
    }

    const Rule* consequence()
    {
        if (isOver())
            return nullptr;
        const Verdict verdict = test(m_rule.condition);
        if (!verdict.isValid)
            return m_rule.whenFalse;
        m_verdict.takeAnnotations(verdict);
        return verdict.isCertain ? m_rule.whenTrue : nullptr;
    }

    Validator& m_validator;
    const Rule& m_rule;
    Question m_question;
    Verdict& m_verdict;
};

std::size_t Validator::KeyHash::operator()(const Key& key) const
{
    const std::hash<const void*> hash;
    return hash(key.identity) + 1'000'003 * (hash(key.rule) + key.manner);
}

Validator::Question Validator::begin(JsonView value)
{
    m_passing = Memo();
    m_standIns.clear();
    m_depth = 0;
    m_matcher.refillReserve();
    Question parent;
    parent.isPristine = true;
    return about(value, 0, parent);
}

Validator::Question Validator::about(JsonView child, std::size_t position, const Question& parent)
{
    const JsonValue text = child.pristine();
    Question question{child};
    question.identity = text ? text.spelling().data() : &m_standIns[{parent.identity, position}];
    question.isPristine = static_cast<bool>(text);
    question.isInEditedParent = !parent.isPristine;
    question.explains = parent.explains;
    question.reach = parent.reach - (parent.reach == CountRange::unlimited ? 0 : 1);
    return question;
}

Verdict Validator::evaluate(const Rule* rule, const Question& question)
{
    while (rule->isAlias)
        rule = rule->allOf.front();
    const std::size_t start = m_steps++;
    const bool isContainer = isContainerKind(question.value.kind());
    const Key key{question.identity, rule,
                  4 * (question.reach + 1) + (question.explains ? 2 : 0)
                      + (question.tracksChildren ? 1 : 0)};
    Memo& memo = question.isPristine && isContainer ? m_lasting : m_passing;
    const auto found = memo.find(key);
    Verdict verdict = found == memo.end() ? Verdict() : found->second;
    if (found != memo.end())
        return verdict;

    if (++m_depth > deepestEvaluation)
        throw Failure("it cannot be checked: the schema and the values together nest too deeply");
    Evaluation(*this, *rule, question, verdict).run();
    --m_depth;
    // The next edit is likely near the last, and will ask about the same neighbours.
    if (m_steps - start >= stepsWorthKeeping
        || (&memo == &m_lasting && question.isInEditedParent)) {
        memo.emplace(key, verdict);
        m_steps = start + 1;
    }
    return verdict;
}

std::vector<Result> Validator::problems(const Rule& rule, JsonView value)
{
    Question question = begin(value);
    question.explains = true;
    return toResults(evaluate(&rule, question).problems);
}

bool Validator::accepts(const Rule& rule, JsonView value)
{
    return evaluate(&rule, begin(value)).isValid;
}

bool Validator::seemsToAccept(const Rule& rule, JsonView value)
{
    Question question = begin(value);
    question.reach = levelsAtAGlance;
    return evaluate(&rule, question).isValid;
}

std::size_t Validator::branchFor(const Rules& branches, JsonView value)
{
    Question question = begin(value);
    question.reach = levelsAtAGlance;
    for (std::size_t i = 0; i < branches.size(); ++i) {
        if (evaluate(branches[i], question).isValid)
            return i;
    }
    question.explains = true;
    std::vector<Verdict> verdicts;
    for (const Rule* branch : branches)
        verdicts.push_back(evaluate(branch, question));
    return nearestBranch(verdicts);
}

} // namespace inspeqt::detail::schema
