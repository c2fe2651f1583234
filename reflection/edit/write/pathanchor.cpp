#include "edit/write/pathanchor.h"

#include <algorithm>

namespace inspeqt::detail {

struct ElementMark
{
    /// None if the object is out of reach.
    std::optional<PathShape> shapeNow() const
    {
        std::optional<PathShape> now;
        tryRun(
            [&] { withTarget(target, path, [&](const Root& root) { now.emplace(root, path); }); });
        return now;
    }

    /// Throws Failure unless the element is recognised. Those round it have their own marks.
    void check(const Root& root) const
    {
        std::set<std::string> outer;
        for (const std::size_t depth : shape.elementDepths()) {
            if (depth < path.size())
                outer.insert(pathText(std::span(path).first(depth)));
        }
        if (shape.depth() != path.size() || !tryWalk(root, path, AccessMode::Stored))
            throw Failure(ResultKind::Conflict, pathText(path), unrecognisedCause);
        shape.checkElements(root, path, PathShape(), outer);
    }

    void renew(PathShape now)
    {
        shape = std::move(now);
        isRenewed = true;
        assigned.clear();
    }

    Target target;
    Path path;
    PathShape shape = {};
    /// It then knows the element better than the anchors do.
    bool isRenewed = false;
    /// The children that are known to have been assigned since `shape` was taken.
    std::set<std::string> assigned = {};
};

namespace {

PathShape routeOf(const PathAnchor& anchor, const Root& root, ElementRange range)
{
    PathShape shape(root, anchor.path, range);
    shape.keepRouteOnly(anchor.path, anchor.countsChildren);
    return shape;
}

} // namespace

void PathAnchor::take()
{
    shape.reset();
    marks.clear();
    // If the object is out of reach, the edit itself says so.
    tryRun([&] {
        withTarget(target, path, [&](const Root& root) { shape = routeOf(*this, root, range); });
    });
}

void PathAnchor::check(bool comparesElements) const
{
    withTarget(target, path, [&](const Root& root) {
        if (!shape)
            throw Failure(ResultKind::Conflict,
                          "the object was absent when the edit was asked for");
        shape->checkSameAs(routeOf(*this, root, {}), path);
        if (!comparesElements)
            return;
        PathShape rest = *shape;
        std::set<std::string> known;
        for (const auto& mark : marks) {
            if (!mark->isRenewed)
                continue;
            mark->check(root);
            known.insert(pathText(mark->path));
            // It is the range's one element.
            if (mark->path.size() > path.size())
                rest.truncate(path.size());
        }
        rest.checkElements(root, path, PathShape(), known);
    });
}

void ElementMarks::share(PathAnchor& anchor)
{
    std::vector<Path> paths;
    for (const std::size_t depth : anchor.shape.value_or(PathShape()).elementDepths())
        paths.push_back(firstSteps(anchor.path, std::min(depth, anchor.path.size())));
    if (anchor.range.count == 1)
        paths.push_back(withStep(anchor.path, PathStep::element(anchor.range.index)));
    for (Path& path : paths) {
        auto mark = std::make_shared<ElementMark>(ElementMark{anchor.target, std::move(path)});
        std::optional<PathShape> now = mark->shapeNow();
        const std::vector<ObjectPlace> places = placesOf(mark->target, mark->path);
        // An entry of a map is no element.
        if (!now || places.empty()
            || std::ranges::count(now->elementDepths(), mark->path.size()) == 0)
            continue;
        const auto [first, last] = m_marks.equal_range(places.back());
        const auto newest = first == last ? nullptr : std::prev(last)->second.lock();
        if (newest && TargetData::of(newest->target) == TargetData::of(mark->target)
            && newest->path == mark->path && newest->shape.changedChildren(*now) == 0U) {
            mark = newest;
        } else {
            mark->shape = std::move(*now);
            m_marks.emplace(places.back(), mark);
        }
        anchor.marks.push_back(std::move(mark));
    }
}

void ElementMarks::visitAlong(
    const Target& target, const Path& path,
    FunctionRef<void(const std::shared_ptr<ElementMark>&, const std::string&)> visit)
{
    if (m_marks.empty())
        return;
    // They are listed first, since a getter may do anything.
    std::vector<std::pair<std::shared_ptr<ElementMark>, std::string>> found;
    for (const ObjectPlace& place : placesOf(target, path)) {
        const std::string& text = place.path;
        for (std::size_t end = 0;; end = std::min(text.find_first_of(".[", end + 1), text.size())) {
            auto [each, last] =
                m_marks.equal_range({place.address, place.type, text.substr(0, end)});
            while (each != last) {
                const auto mark = each->second.lock();
                if (mark)
                    found.emplace_back(mark, text.substr(end));
                each = mark ? std::next(each) : m_marks.erase(each);
            }
            if (end == text.size())
                break;
        }
    }
    for (const auto& [mark, rest] : found)
        visit(mark, rest);
}

ElementMarks::List ElementMarks::intactAlong(const Target& target, const Path& path)
{
    List intact;
    visitAlong(target, path, [&](const std::shared_ptr<ElementMark>& mark, const std::string&) {
        tryRun([&] {
            if (withTarget(mark->target, mark->path, [&](const Root& root) { mark->check(root); }))
                intact.push_back(mark);
        });
    });
    return intact;
}

void ElementMarks::renew(const List& marks)
{
    for (const auto& mark : marks) {
        if (std::optional<PathShape> now = mark->shapeNow())
            mark->renew(std::move(*now));
    }
}

void ElementMarks::followAssignment(const Target& target, const Path& path)
{
    visitAlong(target, path, [](const std::shared_ptr<ElementMark>& mark, const std::string& rest) {
        mark->assigned.insert(rest.substr(0, rest.find_first_of(".[", 1)));
        std::optional<PathShape> now = mark->shapeNow();
        const auto changed = now ? mark->shape.changedChildren(*now) : std::nullopt;
        if (now && changed && *changed <= mark->assigned.size())
            mark->renew(std::move(*now));
    });
}

} // namespace inspeqt::detail
