// The kernel ends this process, and any that it starts, at the first attempt to make an internet socket.

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <QTcpServer>

#include "app/asking/answer_log.h"
#include "app/asking/workspace_assistant.h"
#include "app/jobs/job_store.h"
#include "app/pacs/pacs_server.h"
#include "app/workspace/workspace.h"
#include "tests/app/upkeep/clinic.h"
#include "tests/support/tiny_search_model.h"
#include "tests/ui/support/desk.h"
#include "ui/pages.h"

using namespace radask;
using namespace radask::test;

namespace {

bool forbidInternetSockets() {
  std::array<sock_filter, 7> rules{{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                                    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 0, 3),
                                    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args)),
                                    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AF_INET, 2, 0),
                                    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AF_INET6, 1, 0),
                                    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
                                    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS)}};
  const sock_fprog filter{static_cast<unsigned short>(rules.size()), rules.data()};
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_TSYNC, &filter) == 0;
}

}  // namespace

class OfflineTest : public QObject {
  Q_OBJECT

  QTcpServer pacs_;

 private Q_SLOTS:
  void initTestCase() {
    QVERIFY(pacs_.listen(QHostAddress::LocalHost));
    if (!forbidInternetSockets()) QSKIP("This kernel has no seccomp filters.");
  }

  void aConnectionWouldBeSeen() {
    const Clinic clinic;
    const auto port = QString::number(pacs_.serverPort());
    QCOMPARE(clinic.radask.attempt({"pacs", "echo", "--host", "127.0.0.1", "--port", port, "--timeout", "1"})
                 .status,
             -1);
  }

  void commandsAndWorkersOpenNoConnection() {
    const Clinic clinic;
    const auto& radask = clinic.radask;
    const auto first = clinic.slice("1.dcm", 1, "P1");
    const auto second = clinic.slice("2.dcm", 2, "P2");
    const auto searching = fromPath(writeTinySearchModel(toPath(clinic.path("s/"))));
    radask({"pacs", "save", "main", "--host", "127.0.0.1", "--port", QString::number(pacs_.serverPort())});
    radask({"import", first, second});
    clinic.ask(first);
    radask({"review", "import",
            clinic.write("v.csv", "image,question,verdict,right_answer\n1.dcm,Which?,wrong,lung\n")});
    radask({"review", "freeze", "first"});
    radask({"export", "clear", first});
    radask({"export", clinic.path("bundle"), "--captures", "--model", clinic.tiny});
    radask({"index", "--model", searching});
    radask({"search", "--text", "dark", "--model", searching});
    radask(clinic.training("mine", clinic.tiny, first, second));
    radask({"model", "export", "mine", clinic.path("mine.zip")});
    radask({"evaluate", clinic.path("mine.csv"), "--split", "train", "--model", "mine", "--detach"});
    Workspace workspace(radask.workspace);
    QTRY_VERIFY_WITH_TIMEOUT(!JobStore(workspace).list().back().isPending(), 300'000);
    QCOMPARE(JobStore(workspace).list().back().state, JobState::Done);
    radask({"backup", clinic.path("backup.zip")});
    radask({"forget", "P1"});
    QCOMPARE(Program{clinic.path("restored")}({"restore", clinic.path("backup.zip")}).size(), 1U);
  }

  void theWindowWaitsToBeToldToDownload() {
    const Clinic clinic;
    qputenv("HF_HUB_CACHE", clinic.path("empty").toUtf8());
    for (const auto* name : {"HF_HUB_OFFLINE", "RADASK_ENCODERS"}) qunsetenv(name);
    WorkspaceAssistant assistant({clinic.radask.workspace, "starter"}, nullptr);
    Desk desk(assistant, clinic.radask.workspace);
    desk.open(clinic.slice("1.dcm", 1, "P1"));
    waitUntil([&] { return desk.says("Click Download"); });
    qputenv("HF_HUB_OFFLINE", "1");  // so that the attempt shows without a socket
    desk.ask("Which organ?");
    QTRY_VERIFY(desk.says("Cannot download") && desk.says("The model did not load"));
  }

  void theWindowOpensNoConnection() {
    const Clinic clinic;
    Workspace workspace(clinic.radask.workspace);
    SavedServers(workspace).save({"main", "127.0.0.1", pacs_.serverPort()});
    WorkspaceAssistant assistant({workspace.path(), clinic.tiny}, nullptr);
    Desk desk(assistant, workspace.path());
    desk.open(clinic.slice("1.dcm", 1, "P1"));
    desk.ask("Which organ?");
    waitUntil([&] { return !AnswerLog(workspace).answers().empty(); });
    desk.trigger("PACS");
    waitUntil([&] { return desk.says("Fill in what you know"); });
    for (const auto page : {ui::Page::review, ui::Page::search, ui::Page::train, ui::Page::models}) {
      QVERIFY(desk.find<ui::Pages>().turnTo(page).isVisible());
      QTest::qWait(200);
    }
  }
};

RADASK_WINDOW_TEST_MAIN(OfflineTest)
#include "offline_test.moc"
