#pragma once

// What every adapter for a document has to do.

#include "support/bench.h"
#include "support/session.h"

#include <random>

namespace documents {

using Dump = std::function<std::string()>;

/// It is also YAML.
inline constexpr char sample[] =
    "{\"name\":\"api\",\"ports\":[80,443,{\"udp\":[53]}],\"ratio\":0.5,"
    "\"tls\":{\"on\":true,\"cert\":\"a.pem\"},\"x\":null}";

inline void checkUndoAndRedo(support::Session& s, const Dump& dump,
                             const std::vector<std::string>& states)
{
    while (s.position > 0) {
        IQ_VERIFY_OK(s.undo());
        IQ_COMPARE_TEXT(dump(), states[s.position]);
    }
    while (s.position < s.records.size()) {
        IQ_VERIFY_OK(s.redo());
        IQ_COMPARE_TEXT(dump(), states[s.position]);
    }
}

/// Any edit, of any value inside `at`. It may well be refused.
inline void editAtRandom(inspeqt::PropertyHandle at, std::mt19937& random)
{
    const auto below = [&](std::size_t count) { return count == 0 ? 0 : random() % count; };
    while (at.size() > 0 && below(3) > 0) {
        const std::vector<std::string> keys = at.keys();
        at = keys.empty() ? at.element(below(at.size())) : at.entry(keys[below(keys.size())]);
    }
    const char* const texts[] = {"7",     "-2.5",          "true",
                                 "false", "word",          "null",
                                 "123",   "[1,[2],\"3\"]", "{\"k1\":{\"a\":1},\"b\":[]}"};
    const std::size_t index = below(at.size());
    const std::size_t other = below(at.size());
    const std::string key = 'k' + std::to_string(below(4));
    const std::vector<std::string> keys = at.keys();
    const std::vector<const inspeqt::Type*> kinds = at.typeChoices();
    const std::function<inspeqt::Result()> edits[] = {
        [&] { return at.setText(texts[below(std::size(texts))]); },
        [&] { return at.setText(texts[below(std::size(texts))]); },
        [&] { return at.setContentType(kinds.empty() ? nullptr : kinds[below(kinds.size())]); },
        [&] { return at.append(); },
        [&] { return at.insert(index); },
        [&] { return at.duplicate(index); },
        [&] { return at.remove(index); },
        [&] { return at.move(index, other); },
        [&] { return at.insertKey(key); },
        [&] { return at.renameKey(keys.empty() ? key : keys[index], key); },
        [&] { return below(4) == 0 ? at.clear() : at.resize(other); },
    };
    static_cast<void>(edits[below(std::size(edits))]());
}

/// `restart` gives the document its first content again.
inline void checkRandomEdits(const inspeqt::Target& target, const char* path,
                             const std::function<void()>& restart, const Dump& dump)
{
    std::size_t edits = 0;
    for (unsigned seed = 0; seed < 25 && !QTest::currentTestFailed(); ++seed) {
        restart();
        std::mt19937 random(seed);
        support::Session s(target);
        std::vector<std::string> states{dump()};
        for (int i = 0; i < 40; ++i) {
            editAtRandom(s[path], random);
            if (s.records.size() == states.size())
                states.push_back(dump());
            IQ_COMPARE_TEXT(dump(), states.back());
        }
        edits += s.records.size();
        checkUndoAndRedo(s, dump, states);
    }
    QVERIFY(edits > 100);
}

/// The document is `sample`.
template <class Document>
void checkInPanel(Document& document, const Dump& dump)
{
    const std::string before = dump();
    Bench bench;
    bench.panel.setObject(&document);
    QCOMPARE(bench.text("ports[2].udp[0]"), u"53"_s);
    bench.panel.setSearchText(u"pem"_s);
    QTRY_VERIFY(!bench.panel.isSearching());
    QVERIFY(bench.shownLabels().contains(u"cert"_s));
    QVERIFY(!bench.shownLabels().contains(u"ratio"_s));
    bench.panel.setSearchText({});
    IQ_COMPARE_TEXT(dump(), before);

    bench.enter("ports[1]", u"8443"_s);
    bench.enter("tls.cert", u"b.pem"_s);
    bench.release(bench.dragFrom(bench.valuePoint("ports[0]", 0.2), {40, 0}));
    QCOMPARE(bench.text("ports[1]"), u"8443"_s);
    QVERIFY(bench.text("ports[0]").toInt() > 80);
    QVERIFY(dump().find("b.pem") != std::string::npos);
    QCOMPARE(bench.stack().count(), 3);
    bench.stack().setIndex(0);
    IQ_COMPARE_TEXT(dump(), before);
}

} // namespace documents
