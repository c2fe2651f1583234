// A pattern gives ECMAScript's verdict, or none.

#include "reflection/formats/schema/patterncases.h"
#include "reflection/formats/schema/schemachecks.h"

using namespace inspeqt;

namespace {

std::string problemsWith(const char* pattern, const std::string& text)
{
    const QByteArray escaped = QByteArray(pattern).replace('\\', "\\\\");
    return check("{'pattern': '" + escaped.toStdString() + "'}", '\'' + text + '\'');
}

void verifyHolds(const char* pattern, const std::string& text, const char* part)
{
    const std::string problems = problemsWith(pattern, text);
    QVERIFY2(problems.find(part) != std::string::npos, (pattern + (": " + problems)).c_str());
}

} // namespace

class PatternTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void verdictsAreThoseOfECMAScript()
    {
        for (const auto& [pattern, matching, other] : patternCases) {
            IQ_COMPARE_TEXT(pattern + problemsWith(pattern, matching), pattern);
            verifyHolds(pattern, other, "does not match");
        }
    }

    void whatWouldBeReadOtherwiseIsNotSupported()
    {
        for (const char* pattern : foreignPatterns)
            verifyHolds(pattern, "a", "is not supported");
        for (const char* pattern : unsupportedPatterns)
            verifyHolds(pattern, "a", "is not supported");
    }

    void aCharacterThatUnicodeDataLacksGetsNoVerdict()
    {
        verifyHolds("^\\p{L}$", "\\ud980\\udc00", "not supported");
        IQ_COMPARE_TEXT(problemsWith("^\\S$", "\\ud980\\udc00"), "");
    }

    void aCharacterWhoseScriptsWereRevisedGetsNoVerdictOnThem()
    {
        verifyHolds("^\\p{scx=Grek}$", "\\u00b7", "not supported");
        verifyHolds("^[\\P{Script_Extensions=Latin}]$", "\\u0301", "not supported");
        IQ_COMPARE_TEXT(problemsWith("^\\P{sc=Grek}$", "\\u00b7"), "");
    }

    void punctuationIsItselfAsWithoutTheUnicodeFlag()
    {
        IQ_COMPARE_TEXT(problemsWith("^\\-\\_\\:{a}]$", "-_:{a}]"), "");
    }
};

IQ_TEST_CLASS(PatternTest);
#include "patterntest.moc"
