"""`trace submit` against a real Slurm, which the test starts in a network namespace of its own."""

import os
import shutil
import socket
import subprocess
import tempfile
import unittest
from pathlib import Path

from tests.cli.comparing import PERFECT, PRINTER, ComparisonTest
from tests.harness import CAFFEINE, wait_until

PROGRAMS = ["slurmctld", "slurmd", "sbatch", "munged", "unshare", "nsenter", "ip"]

CONFIGURATION = """ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket={home}/munge.socket
StateSaveLocation={home}/state
SlurmdSpoolDir={home}/spool
SlurmctldPidFile={home}/slurmctld.pid
SlurmdPidFile={home}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
MaxArraySize=4
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2 RealMemory=20000
PartitionName=main Nodes=localhost Default=YES State=UP
PartitionName=short Nodes=localhost MaxTime=10 Hidden=YES State=UP
"""

# The first process of a namespace for processes too, so that all of Slurm ends with it.
START = """set -e
hostname localhost
ip link set lo up
ip addr add 127.0.0.2/8 dev lo
munged --foreground --force --socket="$0/munge.socket" --key-file="$0/munge.key" \\
  --pid-file="$0/munge.pid" --seed-file="$0/munge.seed" &
until [ -S "$0/munge.socket" ]; do sleep 0.05; done
slurmctld -D -i &
slurmd -D -N localhost &
read -r _
"""


class Script(ComparisonTest):
    def test_a_dry_run_prints_the_script_with_everything_quoted(self):
        self.configure({"A": PERFECT}, PRINTER, iterations=50, timeout="1h", memory="1GiB")
        with (self.folder / "caffeine.toml").open("a") as configuration:
            configuration.write('[slurm]\ncomment = "it\'s \\"mine\\" # $x"\nexclusive = true\n')
        script = self.caffeine(
            "trace", "submit", "--dry-run", "--tasks", "10", env={"PATH": str(self.only("sh"))}
        ).stdout
        for line in (
            "--array=0-9",
            "--mem=1280M",
            "--time=606",
            "--exclusive",
            '"--comment=it\'s \\"mine\\" # $x"',
        ):
            self.assertIn(f"#SBATCH {line}\n", script)
        self.assertRegex(
            script,
            r"\nexec .* trace task --jobs 1 '.*/caffeine test .*' \"\$SLURM_ARRAY_TASK_ID\"\n$",
        )
        self.assertEqual(list(self.folder.glob("*.slurm")), [])


@unittest.skipUnless(os.geteuid() == 0, "starting Slurm takes root")
@unittest.skipUnless(all(map(shutil.which, PROGRAMS)), "Slurm is missing: ./dev install slurm")
class Cluster(ComparisonTest):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        home = Path(scratch.name)
        (home / "slurm.conf").write_text(CONFIGURATION.format(home=home))
        (home / "munge.key").write_bytes(os.urandom(128))
        (home / "munge.key").chmod(0o600)
        cls.environment = {**os.environ, "SLURM_CONF": str(home / "slurm.conf")}
        with (home / "log").open("w") as log:
            cluster = subprocess.Popen(
                [
                    "unshare",
                    "--net",
                    "--uts",
                    "--pid",
                    "--mount-proc",
                    "--kill-child",
                    "sh",
                    "-c",
                    START,
                    home,
                ],
                env=cls.environment,
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
            )
        cls.addClassCleanup(cluster.communicate)
        cls.inside = ["nsenter", f"--target={cluster.pid}", "--net"]
        wait_until(
            lambda: (home / "slurmd.pid").exists() or cluster.poll() is not None, "Slurm starts"
        )
        assert cluster.poll() is None, (home / "log").read_text()
        wait_until(
            lambda: cls.on_cluster("sinfo", "-ho%t").stdout.strip() == "idle", "the node is idle"
        )

    @classmethod
    def on_cluster(cls, *words, env=(), **options):
        return subprocess.run(
            [*cls.inside, *words],
            env={**cls.environment, **dict(env)},
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
            **options,
        )

    def submit(self, *flags, status=0, env=()):
        result = self.on_cluster(CAFFEINE, "trace", "submit", *flags, cwd=self.folder, env=env)
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stderr

    def ask(self, table, **trace):
        self.configure({"A": PERFECT}, PRINTER, **trace)
        with (self.folder / "caffeine.toml").open("a") as configuration:
            configuration.write(f"[slurm]\n{table}\n")

    def queued_job(self):
        (job,) = set(self.on_cluster("squeue", "-aho%F").stdout.split())
        self.addCleanup(self.on_cluster, "scancel", job)
        return job

    def test_the_results_are_those_of_a_local_run(self):
        self.configure(
            {"Ipog": "caffeine-fca ipog", "Mine": PERFECT},
            PRINTER,
            iterations=3,
            constraints="both",
        )
        self.assertIn("24 runs as 4 tasks", self.submit())
        self.assertIn("Nothing to submit", self.submit())
        self.assertEqual(os.listdir(self.folder / "caffeine.db.slurm"), ["lock"])
        self.assertIn("Made 0 runs", self.caffeine("run").stderr)
        self.caffeine("run", "--db", "local.db")
        remote = [{**row, "Host": socket.gethostname()} for row in self.results()]
        self.assertEqual(remote, self.results("--db", "local.db"))

    def test_after_a_cancellation_only_what_is_missing_is_sent(self):
        # With exec, the script cannot go on if Slurm's signal reaches the sleep first.
        stall = 'echo >> starts; [ -e go ] || [ "$(wc -l < starts)" -le 3 ] || exec sleep 600\n'
        self.configure({"Mine": stall + PERFECT}, PRINTER, iterations=6)
        with (self.folder / "caffeine.toml").open("a") as configuration:
            configuration.write(
                '[slurm]\ncpus_per_task = 2\ncomment = "it\'s \\"mine\\" # \\\\x"\n'
            )
        self.assertIn("12 runs as 2 tasks", self.submit("--detach", "--tasks", "2"))
        wait_until(lambda: len(self.lines_of("starts")) == 4, "the fourth run stalls")
        self.assertIn("12 in the queue", self.submit("--detach"))
        job, comment = self.on_cluster("squeue", "-ho%F %k").stdout.splitlines()[0].split(" ", 1)
        self.assertEqual(comment, 'it\'s "mine" # \\x')

        self.on_cluster("scancel", job)
        self.assertIn("9 runs did not come back", self.submit("--collect", status=1))
        self.assertEqual([row["State"] for row in self.rows()], ["COMPLETED"] * 3)
        self.write("go", "")
        self.assertIn("Submitted 9 runs", self.submit("--tasks", "2"))
        self.assertEqual((len(self.rows()), len(self.lines_of("starts"))), (12, 13))

    def test_the_users_variables_do_not_hide_or_break_the_job(self):
        variables = {
            "SBATCH_ACCOUNT": "physics",
            "SBATCH_PARTITION": "short",
            "SBATCH_JOB_NAME": "mine",
            "SBATCH_ARRAY_INX": "3",
            "SBATCH_WAIT": "1",
            "SBATCH_TIMELIMIT": "600",
            "SBATCH_MEM_PER_CPU": "900G",
            "SBATCH_INPUT": "/absent/input",
            "SBATCH_OUTPUT": "/absent/output",
            "SBATCH_ERROR": "/absent/error",
            "SQUEUE_NAMES": "other",
            "SQUEUE_LICENSES": "other",
            "SQUEUE_STATES": "F",
            "SQUEUE_FORMAT2": "username",
            "SINFO_PARTITION": "main",
        }
        self.ask("hold = true\nquiet = true", timeout="1h")
        self.submit("--detach", env=variables)
        job = self.queued_job()
        listed = self.on_cluster("squeue", "-aho%a %P %K %l").stdout
        self.assertEqual(listed, "physics short 0-1 10:00\n")
        self.on_cluster("scontrol", "update", f"job={job}", "name=renamed")
        said = self.submit("--detach", env=variables)
        self.assertIn("2 in the queue", said)
        self.assertIn(f"job {job} is pending (JobHeld", said)
        self.on_cluster("scontrol", "release", job)
        self.assertIn("Collected 2 runs", self.submit("--collect", env=variables))

    def test_a_job_that_can_never_start_is_not_waited_for(self):
        self.ask('partition = "short"\ntime = 11')
        said = self.submit(status=1)
        # Slurm gives first the one reason, and then the other.
        reason = r"\(Partition(Config|TimeLimit)\)"
        self.assertRegex(said, f"job {self.queued_job()} is pending {reason}")
        self.assertEqual(len(list(self.folder.glob("*.slurm/*/task-*.json"))), 2)

    def test_a_kill_just_after_sbatch_loses_nothing(self):
        self.ask("hold = true")
        # Its parent is the supervisor, whose parent is the caffeine that this test started.
        kill = 'kill -9 "$(cut -d " " -f 4 /proc/$PPID/stat)"'
        sbatch = self.write("bin/sbatch", f'#!/bin/sh\n{shutil.which("sbatch")} "$@"\n{kill}\n')
        sbatch.chmod(0o755)
        self.submit(status=-9, env={"PATH": f"{sbatch.parent}:{os.environ['PATH']}"})
        self.assertIn("2 in the queue", self.submit("--detach"))
        self.on_cluster("scontrol", "release", self.queued_job())
        self.assertIn("Collected 2 runs", self.submit("--collect"))

    def test_a_percent_sign_in_the_path_and_logs_of_the_users_own(self):
        for folder, table, logs in [
            ("100%j %%", "", []),
            ("a%a", 'output = "task-%a.log"', ["task-0.log"]),
            ("b%x", 'options = ["-o", "out.%a", "-elogs/err.%a"]', ["err.0", "out.0"]),
        ]:
            with self.subTest(folder=folder):
                self.ask(table)
                said = self.submit("--db", f"{folder}/c.db", "--tasks", "1")
                self.assertIn("Collected 2 runs", said)
                left = (self.folder / folder).glob("c.db.slurm/*/**/*")
                self.assertEqual(sorted(path.name for path in left if path.is_file()), logs)
