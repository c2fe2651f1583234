#include "generator/conditions.h"

namespace inspeqt::generator {
namespace {

using Words = std::vector<std::string_view>;

Words withoutBrackets(Words words)
{
    std::erase_if(words, [](std::string_view word) { return word == "(" || word == ")"; });
    return words;
}

bool isConstant(const Directive& directive, std::string_view digit, std::string_view word)
{
    const Words words = withoutBrackets(directive.words);
    return words.size() == 2 && words[0].ends_with("if") && (words[1] == digit || words[1] == word);
}

} // namespace

void Conditions::apply(const Directive& directive)
{
    const std::string_view name = directive.words.front();
    if (name.starts_with("if")) {
        if (++m_depth > maxNesting)
            throw Fault{directive.offset, "#if nests deeper than " + std::to_string(maxNesting)};
        open(directive, m_current, 0);
    } else if (name.starts_with("el") || name == "endif") {
        if (m_current == 0)
            throw Fault{directive.offset, '#' + std::string(name) + " has no #if"};
        if (name == "endif") {
            --m_depth;
            m_current = m_branches[m_current].parent;
        } else {
            open(directive, m_branches[m_current].parent, m_current);
        }
    } else if ((name == "define" || name == "undef") && directive.words.size() > 1) {
        noteChange(directive);
    }
}

void Conditions::open(const Directive& directive, BranchId parent, BranchId previous)
{
    const bool isTooLate = m_branches[previous].closesChain;
    const bool isTrue = isConstant(directive, "1", "true");
    Branch branch{directive, parent, previous};
    branch.isDead = m_branches[parent].isDead || isTooLate || isConstant(directive, "0", "false");
    branch.isCertain = isTrue && previous == 0;
    branch.closesChain = isTrue || isTooLate;
    m_current = m_branches.size();
    m_branches.push_back(std::move(branch));
}

void Conditions::noteChange(const Directive& directive)
{
    if (isSkipping())
        return;
    const std::string_view macro = directive.words[1];
    m_changes[macro] = directive.offset;

    Branch& branch = m_branches[m_current];
    const Words test = withoutBrackets(branch.directive.words);
    if (test == Words{"ifndef", macro} || test == Words{"if", "!", "defined", macro})
        branch.isCertain = true; // an include guard
}

void Conditions::finish() const
{
    if (m_current != 0)
        throw Fault{m_branches[m_current].directive.offset, "this condition has no #endif"};
}

bool Conditions::contains(BranchId outer, BranchId inner) const
{
    while (inner > outer)
        inner = m_branches[inner].parent;
    return inner == outer;
}

BranchId Conditions::both(BranchId outer, BranchId inner)
{
    if (contains(outer, inner))
        return inner;
    if (contains(inner, outer))
        return outer;
    BranchId& copy = m_copies[{outer, inner}];
    if (copy == 0) {
        Branch branch = m_branches[inner];
        branch.parent = both(outer, branch.parent);
        copy = m_branches.size();
        m_branches.push_back(std::move(branch));
    }
    return copy;
}

std::vector<BranchId> Conditions::between(BranchId outer, BranchId inner) const
{
    std::vector<BranchId> chain;
    for (; !contains(inner, outer); inner = m_branches[inner].parent) {
        if (!m_branches[inner].isCertain)
            chain.insert(chain.begin(), inner);
    }
    return chain;
}

std::vector<std::string> Conditions::directives(BranchId branch) const
{
    std::vector<std::string> lines;
    for (; branch != 0; branch = m_branches[branch].previous)
        lines.insert(lines.begin(), '#' + m_branches[branch].directive.text);
    return lines;
}

void Conditions::checkRepeatable(BranchId branch, Source& source) const
{
    for (const BranchId level : between(0, branch)) {
        for (BranchId id = level; id != 0; id = m_branches[id].previous) {
            const Directive& directive = m_branches[id].directive;
            const auto refuse = [&](const std::string& cause) {
                source.error(directive.offset,
                             "generated code cannot repeat this condition: " + cause);
            };
            for (const std::string_view word : directive.words) {
                const auto change = m_changes.find(word);
                if (change != m_changes.end() && change->second > directive.offset) {
                    refuse("line " + std::to_string(source.line(change->second)) + " changes "
                           + std::string(word));
                } else if (word.starts_with('"')) {
                    refuse(std::string(word) + " depends on the folder; test a macro instead");
                }
            }
        }
    }
}

} // namespace inspeqt::generator
