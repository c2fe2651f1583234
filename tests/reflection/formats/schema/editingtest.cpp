#include "reflection/formats/schema/schemachecks.h"

#include "edit/handles/schemaqueries.h"

#include <inspeqt/editsession.h>
#include <inspeqt/listing.h>

using namespace inspeqt;

namespace {

/// A document with its schema, open for editing.
struct Open
{
    Open(const std::string& schemaText, const std::string& text)
    {
        JsonSchema schema;
        IQ_COMPARE_TEXT(schema.load(json(schemaText)).message(), "");
        document.setSchema(schema);
        IQ_VERIFY_OK(document.load(json(text)));
        session = EditSession({document.target()});
        session.setUndoSink([this](const UndoRecord& record) { history.push_back(record); });
    }

    PropertyHandle operator[](std::string_view path) const { return session.handle(path); }
    std::string problems() const { return lines(document.problems()); }
    /// With single quotes, and no white space.
    std::string text() const
    {
        std::string saved = document.toText();
        std::erase_if(saved, [](char character) { return character == ' ' || character == '\n'; });
        std::replace(saved.begin(), saved.end(), '"', '\'');
        return saved;
    }
    /// The current one has a star.
    std::string forms(std::string_view path) const
    {
        std::string labels;
        for (const auto& form : detail::formsOf(session.handle(path)))
            labels += form.label + (form.isCurrent ? "*;" : ";");
        return labels;
    }
    Result setKind(std::string_view path, TypeKind kind) const
    {
        for (const Type* type : session.handle(path).type()->alternatives()) {
            if (type->kind() == kind)
                return session.handle(path).setContentType(type);
        }
        return Result::failure("no such kind");
    }

    JsonDocument document;
    EditSession session;
    std::vector<UndoRecord> history;
};

const std::string settings =
    "{'required': ['width'], 'properties': {"
    "'width': {'title': 'Window width', 'description': 'In pixels.', 'type': 'integer', 'minimum': "
    "1, 'maximum': 99,"
    "          'default': 64, 'x-category': 'View', 'multipleOf': 2},"
    "'theme': {'enum': ['dark', 'light']},"
    "'key': {'type': 'string', 'format': 'password', 'pattern': '^[a-z]+$', 'maxLength': 4},"
    "'tags': {'type': 'array', 'minItems': 1, 'items': {'type': 'string', 'default': 'new'}}}}";

const std::string shapeSchema =
    "{'properties': {'name': {'type': 'string'}}, 'oneOf': ["
    "{'properties': {'kind': {'const': 'circle'}, 'radius': {'title': 'Radius', 'type': 'number', "
    "'minimum': 1}}, 'required': ['kind', 'radius']},"
    "{'title': 'A box', 'properties': {'kind': {'const': 'box'}, 'side': {'default': 3}}, "
    "'required': ['kind', 'side']}]}";

std::string firstValue(const std::string& schema)
{
    const Open open("{'items': " + schema + "}", "[]");
    const Result added = open[""].append();
    const std::string text = open.text();
    return added.message() + text.substr(1, text.size() - 2);
}

/// A value after text has been typed over it, or why that is refused.
std::string typedOver(const std::string& schema, const std::string& value, const std::string& text)
{
    const Open open("{'items': " + schema + "}", '[' + value + ']');
    const Result typed = open["[0]"].setText(text);
    const std::string saved = open.text();
    return typed ? saved.substr(1, saved.size() - 2) : typed.cause();
}

} // namespace

class EditingTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void annotationsBecomeSpecifiers()
    {
        const Open open(settings, "{'width': 10, 'key': 'a', 'theme': 'dark'}");
        const Metadata width = open["width"].metadata();
        IQ_COMPARE_TEXT(width.value("DisplayName"), "Window width");
        IQ_COMPARE_TEXT(width.value("ToolTip"), "In pixels.");
        IQ_COMPARE_TEXT(width.value("Category"), "View");
        IQ_COMPARE_TEXT(width.value("UIMin"), "1");
        IQ_COMPARE_TEXT(width.value("UIMax"), "99");
        IQ_COMPARE_TEXT(width.value("Delta"), "2");
        QVERIFY(open["key"].metadata().flag("PasswordField"));
        QVERIFY(open["theme"].metadata().contains("GetOptions"));
        QCOMPARE(open["theme"].options(), (std::vector<std::string>{"dark", "light"}));
    }

    void aTitleThatMembersShareIsNoLabel()
    {
        const Open open("{'properties': {'a': {'$ref': '#/$defs/p'}, 'b': {'$ref': '#/$defs/p'}, "
                        "'c': {'$ref': '#/$defs/q'}},"
                        "'$defs': {'p': {'title': 'Point'}, 'q': {'title': 'Quality'}}}",
                        "{'a': 1, 'c': 2}");
        QVERIFY(!open["a"].metadata().contains("DisplayName"));
        IQ_COMPARE_TEXT(open["c"].metadata().value("DisplayName"), "Quality");
    }

    void resetGivesTheDefault()
    {
        const Open open(settings, "{'width': 10, 'theme': 'dark'}");
        QVERIFY(open["width"].differsFromDefault());
        IQ_VERIFY_OK(open["width"].resetToDefault());
        IQ_COMPARE_TEXT(open.text(), "{'width':64,'theme':'dark'}");
        QVERIFY(!open["theme"].differsFromDefault());
        QVERIFY(!Open(settings, "{'width': 64.0}")["width"].differsFromDefault());
    }

    void typingMendsAValueOfTheWrongKind()
    {
        const std::string count = "{'type': 'integer', 'minimum': 1}";
        IQ_COMPARE_TEXT(typedOver(count, "'5'", "6"), "6");
        IQ_COMPARE_TEXT(typedOver(count, "'5'", "0"), "0 is below the minimum of 1");
        IQ_COMPARE_TEXT(typedOver("{'type': 'string'}", "7", "abc"), "'abc'");
        IQ_COMPARE_TEXT(typedOver("{'type': 'string'}", "null", "12"), "'12'");
        IQ_COMPARE_TEXT(typedOver("{'type': 'boolean'}", "'no'", "false"), "false");
        IQ_COMPARE_TEXT(typedOver("{'type': 'object'}", "[]", "(k=true)"), "{'k':true}");
    }

    void textTakesAnotherKindOnlyWhereTheSchemaAsksForIt()
    {
        const std::string size = "{'oneOf': [{'type': 'integer'}, {'const': 'auto'}]}";
        IQ_COMPARE_TEXT(typedOver(size, "'auto'", "5"), "5");
        IQ_COMPARE_TEXT(typedOver(size, "5", "auto"), "'auto'");
        IQ_COMPARE_TEXT(typedOver(size, "5", "atuo"), json("'atuo' is not a number"));
        IQ_COMPARE_TEXT(typedOver("{'enum': ['auto', null]}", "'auto'", "None"), "null");
        IQ_COMPARE_TEXT(typedOver("{'type': ['string', 'number']}", "'x'", "5"), "'5'");
        IQ_COMPARE_TEXT(typedOver("{'title': 'Any'}", "5", "x"), json("'x' is not a number"));
        IQ_COMPARE_TEXT(typedOver("{'type': 'string'}", "'x'", "None"), "'None'");
        IQ_COMPARE_TEXT(typedOver("{'type': ['object', 'string']}", "{'a': 1}", "(a=x)"),
                        json("'x' is not a number"));
    }

    void aListingMasksPasswords()
    {
        const Open open(settings, "{'key': 'abc', 'tags': ['t']}");
        std::string listing;
        IQ_VERIFY_OK(appendListing(listing, open.document.target()));
        IQ_COMPARE_TEXT(listing, "key\t********\ntags[0]\tt\n");
    }

    void aScalarThatBreaksItsOwnRulesIsRefused()
    {
        const Open open(settings, "{'width': 10, 'key': 'a', 'theme': 'dark'}");
        IQ_VERIFY_FAILS(open["width"].setText("100"), "width: 100 is above the maximum of 99");
        IQ_VERIFY_FAILS(open["width"].setValue(2.5), "expected an integer");
        IQ_VERIFY_FAILS(open["width"].setText("None"), "expected an integer, found null");
        IQ_VERIFY_FAILS(open.setKind("width", TypeKind::String), "expected an integer");
        IQ_VERIFY_FAILS(open["theme"].setText("pink"), json("expected 'dark' or 'light'"));
        IQ_VERIFY_FAILS(open["key"].setText("A"), "pattern");
        IQ_VERIFY_FAILS(open["key"].setText("abcde"), "at most 4");
        QVERIFY(open.history.empty());
        IQ_VERIFY_OK(open["width"].setText("98"));
    }

    void otherEditsPassAndAreFlagged()
    {
        const Open open(settings, "{'width': 10, 'tags': ['a']}");
        IQ_VERIFY_OK(open["width"].setText("11"));
        IQ_COMPARE_TEXT(open.problems(), "width: 11 is not a multiple of 2");
        IQ_VERIFY_OK(open[""].removeKey("width"));
        IQ_VERIFY_OK(open["tags"].clear());
        IQ_COMPARE_TEXT(open.problems(),
                        "the required member 'width' is missing\ntags: it has 0 elements, and "
                        "needs at least 1");
    }

    void aConditionalRuleRefusesNothing()
    {
        const Open branch(shapeSchema, "{'kind': 'circle', 'radius': 2}");
        IQ_COMPARE_TEXT(branch["radius"].metadata().value("DisplayName"), "Radius");
        IQ_VERIFY_OK(branch["radius"].setText("0"));
        IQ_COMPARE_TEXT(branch.problems(), "radius: 0 is below the minimum of 1");

        const Open condition("{'if': {'properties': {'on': {'const': true}}}, 'then': "
                             "{'properties': {'n': {'maximum': 1}}}}",
                             "{'on': true, 'n': 1}");
        IQ_VERIFY_OK(condition["n"].setText("5"));
        QCOMPARE(condition.document.problems().size(), 1U);
        IQ_VERIFY_OK(condition["on"].setValue(false));
        IQ_COMPARE_TEXT(condition.problems(), "");
        QVERIFY(!condition["n"].metadata().contains("UIMax"));
    }

    void aValueOfAWrongKindCanBeMended()
    {
        const Open open(settings, "{'width': 'wide', 'key': 5, 'theme': 1}");
        QCOMPARE(open.document.problems().size(), 3U);
        IQ_VERIFY_OK(open.setKind("width", TypeKind::Real));
        IQ_VERIFY_OK(open.setKind("key", TypeKind::String));
        IQ_VERIFY_OK(open["key"].setText("abc"));
        IQ_COMPARE_TEXT(open.forms("theme"), "dark;light;");
        IQ_VERIFY_OK(detail::chooseForm(open["theme"], 1));
        IQ_COMPARE_TEXT(open.text(), "{'width':64,'key':'abc','theme':'light'}");
    }

    void ofRepeatedKeysTheOneThatIsNowLastCounts()
    {
        const char* schema = "{'required': ['a'], 'properties': {'a': {'type': 'integer'}}}";
        const Open removed(schema, "{'a': 'x', 'a': 2}");
        IQ_COMPARE_TEXT(removed.problems(), "");
        IQ_VERIFY_OK(removed[""].removeKey("a"));
        IQ_COMPARE_TEXT(removed.text(), "{'a':'x'}");
        QCOMPARE(removed.document.problems().size(), 1U);
        QVERIFY(removed.problems().find("expected an integer") != std::string::npos);

        const Open moved(schema, "{'a': 1, 'a': 'x'}");
        QCOMPARE(moved.document.problems().size(), 1U);
        IQ_VERIFY_OK(moved[""].move(1, 0));
        IQ_COMPARE_TEXT(moved.text(), "{'a':'x','a':1}");
        IQ_COMPARE_TEXT(moved.problems(), "");
    }

    void problemsFollowEditsAndUndo()
    {
        Open open("{'items': {'required': ['a']}}", "[{'a': 1}, {}, {'a': 3}]");
        IQ_COMPARE_TEXT(open.problems(), "[1]: the required member 'a' is missing");
        IQ_VERIFY_OK(open[""].move(1, 0));
        IQ_COMPARE_TEXT(open.problems(), "[0]: the required member 'a' is missing");
        IQ_VERIFY_OK(open["[0]"].insertKey("a"));
        IQ_COMPARE_TEXT(open.problems(), "");
        IQ_VERIFY_OK(open.history.back().undo());
        IQ_COMPARE_TEXT(lines(detail::schemaProblems(open["[2].a"])),
                        "[0]: the required member 'a' is missing");
    }

    void aProblemHasThePathOfItsHandle()
    {
        const Open open("{'additionalProperties': {'items': {'properties': {'x': false}}}}",
                        "{'a b': [{'x': 1}]}");
        const std::string path = open.document.problems().at(0).path();
        QVERIFY(open[path].isValid());
        IQ_COMPARE_TEXT(open[path].path(), path);
    }

    void absentMembersAreListedAndCanBeAdded()
    {
        const Open open(settings, "{'theme': 'dark'}");
        std::string listed;
        for (const auto& member : detail::describedMembers(open[""]))
            listed +=
                member.key + (member.isPresent ? "" : "?") + (member.isRequired ? "!" : "") + ';';
        IQ_COMPARE_TEXT(listed, "width?!;theme;key?;tags?;");
        IQ_VERIFY_OK(open[""].insertKey("width"));
        IQ_VERIFY_OK(open[""].insertKey("tags"));
        IQ_COMPARE_TEXT(open.text(), "{'theme':'dark','width':64,'tags':['new']}");
        QCOMPARE(open.history.size(), 2U);
    }

    void aNewValueIsTheLeastThatFits()
    {
        IQ_COMPARE_TEXT(firstValue("{'type': 'integer', 'exclusiveMinimum': 4.5}"), "5");
        IQ_COMPARE_TEXT(
            firstValue("{'type': 'number', 'exclusiveMinimum': 0, 'exclusiveMaximum': 1}"), "0.5");
        IQ_COMPARE_TEXT(firstValue("{'description': 'Anything.'}"), "null");
        IQ_COMPARE_TEXT(firstValue("{'maxLength': 3}"), "''");
        IQ_COMPARE_TEXT(firstValue("{'maximum': -7, 'multipleOf': 5}"), "-10");
        IQ_COMPARE_TEXT(firstValue("{'type': 'string', 'default': null}"), "''");
        IQ_COMPARE_TEXT(firstValue("{'type': 'string', 'pattern': '^v', 'examples': ['v1']}"),
                        "'v1'");
        IQ_COMPARE_TEXT(firstValue("{'anyOf': [{'type': 'null'}, {'type': 'boolean'}]}"), "false");
        IQ_COMPARE_TEXT(firstValue("{'type': 'array', 'minItems': 2, 'prefixItems': [{'enum': [7, "
                                   "8]}, {'type': 'object'}]}"),
                        "[7,{}]");
        IQ_COMPARE_TEXT(firstValue(shapeSchema), "{'kind':'circle','radius':1}");
    }

    void aSchemaThatRequiresItselfGivesAFiniteValue()
    {
        QVERIFY(firstValue("{'required': ['a', 'b'], 'additionalProperties': {'$ref': '#/items'}}")
                    .starts_with("{'a':{'a':"));
    }

    void choosingAFormKeepsWhatTheFormsShare()
    {
        Open open(shapeSchema, "{'name': 'x', 'kind': 'circle', 'radius': 2, 'own': 1.50}");
        IQ_COMPARE_TEXT(open.forms(""), "circle*;A box;");
        IQ_VERIFY_OK(detail::chooseForm(open[""], 1));
        IQ_COMPARE_TEXT(open.text(), "{'name':'x','kind':'box','own':1.50,'side':3}");
        IQ_COMPARE_TEXT(open.forms(""), "circle;A box*;");
        QCOMPARE(open.history.size(), 1U);
        IQ_VERIFY_OK(open.history.back().undo());
        IQ_COMPARE_TEXT(open.text(), "{'name':'x','kind':'circle','radius':2,'own':1.50}");
    }

    void formsAreNamedByWhatTellsThemApart()
    {
        const Open open(
            "{'properties': {"
            "'a': {'anyOf': [{'type': 'string'}, {'oneOf': [{'type': 'integer'}, {'$ref': "
            "'#/$defs/longList'}]}]},"
            "'b': {'oneOf': [{'const': 1, 'title': 'Low'}, {'const': 2, 'title': 'High'}]},"
            "'c': {'oneOf': [{'required': ['box']}, {'required': ['ball']}]},"
            "'d': {'anyOf': [{'const': 'x'}, {'const': 'y'}]}}, '$defs': {'longList': {'type': "
            "'array'}}}",
            "{'a': 5, 'b': 2, 'c': {'box': 1}, 'd': 'x'}");
        IQ_COMPARE_TEXT(open.forms("a"), "String;Integer*;Long List;");
        IQ_COMPARE_TEXT(open.forms("b"), "Low;High*;");
        IQ_COMPARE_TEXT(open.forms("c"), "With box*;With ball;");
        QCOMPARE(open["d"].options(), (std::vector<std::string>{"x", "y"}));
        IQ_VERIFY_OK(detail::chooseForm(open["a"], 2));
        IQ_VERIFY_OK(detail::chooseForm(open["b"], 0));
        IQ_VERIFY_OK(detail::chooseForm(open["c"], 1));
        IQ_COMPARE_TEXT(open.text(), "{'a':[],'b':1,'c':{'ball':null},'d':'x'}");
    }

    void aSchemaReachesTheHandlesAlreadyMade()
    {
        Open open(settings, "{'width': 0}");
        const PropertyHandle width = open["width"];
        open.document.setSchema({});
        IQ_VERIFY_OK(width.setText("-1"));
        IQ_COMPARE_TEXT(open.problems(), "");
    }
};

IQ_TEST_CLASS(EditingTest);
#include "editingtest.moc"
