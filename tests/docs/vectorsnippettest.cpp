#include "rig.h"
#include "support/testsuite.h"

#include <inspeqt/editsession.h>
#include <inspeqt/json.h>
#include <inspeqt/typebuilder.h>

#include <glm/mat3x3.hpp>

using namespace inspeqt;

namespace {

Result registerGlm()
{
    TypeBuilder<glm::vec3> vec3("glm::vec3", "Editor = Vector");
    vec3.field("x", &glm::vec3::x);
    vec3.field("y", &glm::vec3::y);
    vec3.field("z", &glm::vec3::z);
    if (Result result = vec3.registerType(); !result)
        return result;

    TypeBuilder<glm::quat> quat("glm::quat", "Editor = Rotation");
    quat.field("w", &glm::quat::w);
    quat.field("x", &glm::quat::x);
    quat.field("y", &glm::quat::y);
    quat.field("z", &glm::quat::z);
    quat.defaultValue(glm::quat(1, 0, 0, 0));
    return quat.registerType();
}

Result registerEigen()
{
    TypeBuilder<Eigen::Vector3d> vector("Eigen::Vector3d", "Editor = Vector");
    vector.field("x", [](Eigen::Vector3d& v) -> double& { return v.x(); });
    vector.field("y", [](Eigen::Vector3d& v) -> double& { return v.y(); });
    vector.field("z", [](Eigen::Vector3d& v) -> double& { return v.z(); });
    return vector.registerType();
}

Result registerMatrix()
{
    TypeBuilder<glm::mat3> matrix("glm::mat3");
    matrix.field("x", [](glm::mat3& m) -> glm::vec3& { return m[0]; });
    matrix.field("y", [](glm::mat3& m) -> glm::vec3& { return m[1]; });
    matrix.field("z", [](glm::mat3& m) -> glm::vec3& { return m[2]; });
    matrix.defaultValue(glm::mat3(1));
    return matrix.registerType();
}

} // namespace

class VectorSnippetTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void initTestCase()
    {
        IQ_VERIFY_OK(registerGlm());
        IQ_VERIFY_OK(registerEigen());
        IQ_VERIFY_OK(registerMatrix());
    }

    void vectorsAreEditedAndSaved()
    {
        Rig rig;
        const EditSession session({Target::borrow(rig)});
        IQ_VERIFY_OK(session.handle("waypoints").append());
        IQ_VERIFY_OK(session.handle("waypoints[0].y").setValue(4));

        Rig loaded;
        IQ_VERIFY_OK(fromJson(toJson(rig), loaded));
        QVERIFY(loaded.waypoints == std::vector{glm::vec3(0, 4, 0)});
    }

    void aMatrixIsEditedByItsColumns()
    {
        glm::mat3 matrix(1);
        const EditSession session({Target::borrow(matrix)});
        IQ_VERIFY_OK(session.handle("z.x").setValue(4));
        QVERIFY(matrix[2] == glm::vec3(4, 0, 1));
    }

    void aPropertysEditorOverridesItsTypes()
    {
        Rig rig;
        const EditSession session({Target::borrow(rig)});
        IQ_COMPARE_TEXT(session.handle("position").metadata().value("Editor"), "Vector");
        IQ_COMPARE_TEXT(session.handle("tint").metadata().value("Editor"), "Color");
    }

    void newElementsStartAsTheDefaultValue()
    {
        Recording recording;
        const EditSession session({Target::borrow(recording)});
        IQ_VERIFY_OK(session.handle("samples").append());
        IQ_VERIFY_OK(session.handle("poses").append());
        IQ_COMPARE_TEXT(session.handle("").text(),
                        "(samples=((x=0,y=0,z=0)),poses=((w=1,x=0,y=0,z=0)))");
    }
};

IQ_TEST_CLASS(VectorSnippetTest);
#include "vectorsnippettest.moc"
