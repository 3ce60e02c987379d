"""`trace submit` against stand-ins for Slurm's programs, for what one real node cannot show."""

import errno
import fcntl
import json
import os
import re
import signal
import subprocess
from functools import partial

from tests.cli.comparing import PERFECT, PRINTER, ComparisonTest
from tests.cli.restrictions import needs_call_numbers, refuse_recent_calls, without_locks
from tests.harness import wait_until

# Each prints the file that is named after itself and the cluster, unless a hook steps in.
STAND_IN = """#!/bin/sh
program=${0##*/}
cd "${0%/*}"
echo "$program $*" >> calls
env > "$program.env"
cluster=${SLURM_CLUSTERS:-$(cat home)}
for word; do case $word in --clusters=*) cluster=${word#*=}; echo "CLUSTER: $cluster";; esac; done
[ ! -e "$program.hook" ] || . "./$program.hook"
[ ! -e "$program.$cluster" ] || cat "$program.$cluster"
"""
FORGOTTEN = "echo 'slurm_load_jobs error: Invalid job id specified' >&2; exit 1"


class StandInTest(ComparisonTest):
    def setUp(self):
        super().setUp()
        for program in "sbatch", "squeue", "scontrol", "sinfo":
            self.write(f"slurm/{program}", STAND_IN).chmod(0o755)
        self.write("slurm/home", "near")
        for cluster in "near", "far":
            self.write(f"slurm/scontrol.{cluster}", f"ClusterName    = {cluster}\n")
        self.write("slurm/sbatch.near", "7\n")
        self.environment = {"PATH": f"{self.folder / 'slurm'}:{os.environ['PATH']}"}
        self.ask()

    def ask(self, table="", **trace):
        self.configure({"A": PERFECT}, PRINTER, **trace)
        with (self.folder / "caffeine.toml").open("a") as configuration:
            configuration.write(f"[slurm]\n{table}\n")

    def submit(self, *flags, env=(), **options):
        environment = {**self.environment, **dict(env)}
        return self.caffeine("trace", "submit", *flags, env=environment, **options)

    def collect(self, **options):
        return self.submit("--collect", "--detach", **options).stderr

    def batch(self):
        (folder,) = self.folder.glob("caffeine.db.slurm/*/")
        return folder

    def files(self):
        return sorted(self.folder.glob("caffeine.db.slurm/*/*"))

    def queue(self, *tasks, cluster="near", name=None):
        """A task is `index|state|reason`."""
        name = name or f"caffeine-{self.batch().name}"
        lines = [f"7|{task}|{name}|{self.batch()}\n" for task in tasks]
        self.write(f"slurm/squeue.{cluster}", "".join(lines))

    def run_task(self, task, env=()):
        environment = {**self.environment, **dict(env), "SLURM_ARRAY_TASK_ID": str(task)}
        command = ["sh", self.batch() / "job.sh"]
        result = subprocess.run(command, env=environment, capture_output=True, check=False)
        self.assertEqual(result.returncode, 0, result.stderr)


class Following(StandInTest):
    def test_a_job_is_followed_on_the_cluster_that_took_it(self):
        self.ask('clusters = "near,far"')
        self.write("slurm/sbatch.near,far", "Welcome!\n7;far\n")
        self.assertIn("job 7.", self.submit("--detach").stderr)
        self.ask()
        self.queue("0|RUNNING|None", "1|PENDING|Resources", cluster="far")
        self.assertIn("In the queue: 2 runs", self.collect(env={"SLURM_CLUSTERS": "other"}))
        self.assertRegex(self.lines_of("slurm/calls")[-1], "^squeue .*--clusters=far .*--jobs=7$")

    def test_and_from_the_login_node_of_another_cluster(self):
        self.submit("--detach")
        self.queue("0|RUNNING|None", "1|RUNNING|None")
        self.write("slurm/home", "far")
        self.assertIn("In the queue: 2 runs", self.collect())

    def test_nothing_is_removed_until_the_job_is_known_to_have_ended(self):
        self.submit("--detach")
        files = self.files()
        for state in "SUSPENDED", "COMPLETING", "REQUEUE_HOLD", "OF_A_LATER_SLURM":
            self.queue(f"0|{state}|None", f"1|{state}|None")
            self.assertIn("In the queue: 2 runs", self.collect())
        self.queue("0-1%1|PENDING|Priority")
        self.assertIn("job 7 is pending (Priority)", self.collect())
        self.write("slurm/squeue.hook", "echo 'Unable to contact slurm controller' >&2; exit 1")
        self.assertIn("Unable to contact", self.collect(status=1))
        self.assertEqual(self.files(), files)

        self.run_task(0)
        self.write("slurm/squeue.hook", FORGOTTEN)
        self.assertIn("1 run did not come back", self.collect(status=1))
        self.assertEqual((self.stored_runs(), self.files()), (1, []))

    def test_waiting_ends_for_a_reason_that_never_passes(self):
        self.submit("--detach")
        never = [
            *["InvalidAccount", "InvalidQOS", "BadConstraints", "QOSNotAllowed", "PartitionConfig"],
            *["AccountNotAllowed", "MaxMemPerLimit", "AssocMaxMemPerNode", "QOSMaxGRESPerNode"],
            *["QOSMinGRES", "QOSMaxWallDurationPerJobLimit", "ReservationDeleted"],
            "Job's QOS not permitted to use this partition (long allows high not normal)",
            "launch failed requeued held",
        ]
        self.queue(*(f"{task}|PENDING|{reason}" for reason in never for task in (0, 1)))
        self.assertIn("waiting will not change that", self.submit(status=1, timeout=30).stderr)
        for reason in "QOSMaxMemoryPerUser", "AssocGrpGRES", "MaxNodePerAccount":
            self.queue(f"0|PENDING|{reason}", "1|PENDING|InvalidAccount")
            waiting = self.start("trace", "submit", env=self.environment)
            self.assertTrue(
                any(f"Slurm says: job 7 is pending ({reason})" in line for line in waiting.stderr)
            )
            waiting.kill()

    def test_a_strangers_job_with_the_same_id_is_not_waited_for(self):
        self.submit("--detach")
        self.write("slurm/squeue.near", "7|0|RUNNING|None|weather|/home/other\n")
        self.assertIn("2 runs did not come back", self.collect(status=1))

    def test_a_colleagues_hidden_job_is_left_alone(self):
        self.submit("--detach")
        record = self.batch() / "job.json"
        record.write_text(json.dumps(json.loads(record.read_text()) | {"user": os.getuid() + 1}))
        self.write("slurm/scontrol.near", "ClusterName = near\nPrivateData = accounts,jobs\n")
        files = self.files()
        self.assertIn("hides their jobs", self.collect(status=2))
        self.assertEqual(self.files(), files)

    def test_the_end_of_a_task_that_lost_runs_is_named(self):
        self.submit("--detach")
        self.queue("0|OUT_OF_MEMORY|None", "1|RUNNING|None")
        self.assertIn("a task ended (OUT_OF_MEMORY) with 1 run not made", self.collect(status=1))

    def test_a_job_that_arrives_after_sbatch_gave_up_still_has_its_files(self):
        self.write("slurm/sbatch.hook", "echo 'Socket timed out' >&2; exit 1")
        self.assertIn("Socket timed out", self.submit(status=1).stderr)
        files = self.files()
        self.collect()
        self.assertEqual(self.files(), files)
        self.queue("0-1|PENDING|None")
        self.assertIn("Nothing to submit", self.submit("--detach").stderr)

    def test_a_refused_job_can_be_sent_again_at_once_and_is_cleared_away_later(self):
        hook = self.write("slurm/sbatch.hook", "echo 'Invalid account' >&2; exit 1")
        self.submit(status=1)
        refused = self.batch()
        hook.unlink()
        self.assertIn("Submitted 2 runs", self.submit("--detach").stderr)
        os.utime(refused, (0, 0))
        self.assertIn("2 runs did not come back", self.collect(status=1))
        self.assertEqual(self.files(), [])


class Stopping(StandInTest):
    def interrupt(self, is_waiting):
        process = self.start("trace", "submit", env=self.environment)
        wait_until(is_waiting, "it waits")
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(60), 130)

    def test_ctrl_c_ends_a_program_of_slurm_that_hangs(self):
        for program in "scontrol", "sinfo", "sbatch", "squeue":
            hook = self.write(f"slurm/{program}.hook", "echo $$ > $program.pid; exec sleep 600")
            self.interrupt(partial(self.lines_of, f"slurm/{program}.pid"))
            self.assertFalse(os.path.exists("/proc/" + self.lines_of(f"slurm/{program}.pid")[0]))
            hook.unlink()

    def test_and_the_wait_for_another_submit(self):
        with self.write("caffeine.db.slurm/lock", "").open() as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            self.interrupt((self.folder / "caffeine.db").exists)


class Resources(StandInTest):
    def setUp(self):
        super().setUp()
        self.write(
            "slurm/sinfo.near",
            "main*|30:00|10:00\nlong|1-00:00:00|n/a\nhour|1:00:00|n/a\nfree|infinite|n/a\n",
        )

    def script(self, table="", *flags, env=()):
        """For 1,000 runs of up to 10 minutes: the options by name, and the warnings."""
        self.ask(table, iterations=500, timeout="599s")
        result = self.submit("--dry-run", *flags, env=env)
        return dict(re.findall(r'#SBATCH "?--([\w-]+)=(.*)', result.stdout)), result.stderr

    def test_tasks_fit_the_time_that_they_can_get(self):
        for table, variables, array, time in [
            ("", {}, "0-499", "25"),
            ('partition = "hour"', {}, "0-199", "55"),
            ('options = ["-p", "long,hour"]', {}, "0-199", "55"),
            ('partition = "long"', {"SBATCH_PARTITION": "hour"}, "0-199", "55"),
            ('partition = "free"', {}, "0-63", "165"),
            ('partition = "long"\ntime = "0-1:45"', {}, "0-99", "0-1:45"),
            ("time = false", {}, "0-999", None),
            ("time = false", {"SBATCH_TIMELIMIT": "25"}, "0-499", None),
        ]:
            with self.subTest(table=table, variables=variables):
                options, said = self.script(table, env=variables)
                self.assertEqual((options["array"], options.get("time")), (array, time))
                self.assertNotIn("warning", said)

    def test_what_cannot_fit_gets_all_the_time_there_is_and_a_warning(self):
        options, said = self.script("", "--tasks", "100")
        self.assertEqual((options["array"], options["time"]), ("0-99", "30"))
        self.assertIn("One that is cut off", said)
        self.write("slurm/scontrol.near", "SchedulerParameters = a=1,max_array_tasks=50,b\n")
        self.assertEqual(self.script()[0]["array"], "0-49")
        self.assertIn("its partition allows", self.script("time = 31")[1])

    def test_false_removes_an_option_of_ours(self):
        usual = set(self.script()[0])
        for name in "mem", "time", "cpus-per-task", "output":
            options, _ = self.script(f"{name.replace('-', '_')} = false")
            self.assertEqual(usual - set(options), {name})
        self.ask("array = false")
        self.assertIn("cannot do without Slurm's --array", self.submit(status=2).stderr)

    def test_a_backslash_in_the_path_is_refused(self):
        self.assertIn("holds a backslash", self.submit("--db", "a\\b.db", status=2).stderr)


class Machines(StandInTest):
    def test_only_the_main_database_needs_locks(self):
        shared = self.folder / "shared"
        shared.mkdir()
        (shared / "c.db").symlink_to(self.folder / "caffeine.db")
        (self.folder / "caffeine.db.slurm").symlink_to(shared / "c.db.slurm")
        no_locks = without_locks(shared)
        self.submit("--detach", "--db", "shared/c.db", env=no_locks)
        for task in 0, 1:
            self.run_task(task, no_locks)
        self.assertEqual(self.sql("PRAGMA journal_mode", self.batch() / "task-0.db"), [("delete",)])
        self.submit("--collect", "--db", "shared/c.db", env=no_locks)
        self.assertEqual(self.stored_runs(), 2)

    @needs_call_numbers
    def test_an_old_kernel(self):
        result = self.submit("--detach", preexec_fn=partial(refuse_recent_calls, errno.ENOSYS))
        self.assertIn("job 7.", result.stderr)
