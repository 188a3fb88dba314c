"""Has SUMO's IDM follow recorded leaders. JSON in on stdin; the followers' positions out."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile

sys.path.append(os.path.join(os.environ.get("SUMO_HOME", "/usr/share/sumo"), "tools"))
import traci

NO_SCHEMAS = ["--xml-validation", "never"]


def write_inputs(job):
    driver = job["driver"]
    files = {
        "n.xml": '<nodes><node id="a" x="0" y="0"/><node id="b" x="5000" y="0"/></nodes>',
        "e.xml": '<edges><edge id="e" from="a" to="b" speed="50"/></edges>',
        "r.xml": f"""<routes><route id="r" edges="e"/>
            <vType id="idm" carFollowModel="IDM" speedDev="0" emergencyDecel="7.3575"
              length="{job["length_m"]}" maxSpeed="{driver["desired_speed_mps"]}"
              tau="{driver["time_gap_s"]}" minGap="{driver["min_gap_m"]}"
              accel="{driver["accel_mps2"]}" decel="{driver["braking_mps2"]}"/></routes>""",
    }
    for name, text in files.items():
        with open(name, "w", encoding="utf-8") as file:
            file.write(text)
    command = ["netconvert", "-n", "n.xml", "-e", "e.xml", "-o", "net.xml", *NO_SCHEMAS]
    subprocess.run(command, check=True, capture_output=True)


def put(name, at_m, speed_mps):
    traci.vehicle.moveTo(name, "e_0", at_m)
    traci.vehicle.setPreviousSpeed(name, speed_mps)


def follow(index, pair):
    leader, follower = f"leader{index}", f"follower{index}"
    traci.vehicle.add(leader, "r", "idm", departPos="500")
    traci.vehicle.add(follower, "r", "idm", departPos="10")
    traci.simulationStep()
    traci.vehicle.setSpeedMode(leader, 0)
    put(follower, *pair["start"])
    positions = []
    for at_m, speed_mps in pair["leader"]:
        put(leader, at_m, speed_mps)
        traci.vehicle.setSpeed(leader, speed_mps)
        positions.append(traci.vehicle.getLanePosition(follower))
        traci.simulationStep()
    traci.vehicle.remove(leader)
    traci.vehicle.remove(follower)
    return positions


def main():
    job = json.load(sys.stdin)
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(sys.stderr):
        os.chdir(folder)
        write_inputs(job)
        options = "--step-length 0.05 --step-method.ballistic --collision.action none --no-step-log"
        traci.start(["sumo", "-n", "net.xml", "-r", "r.xml", *options.split(), *NO_SCHEMAS])
        followers = [follow(index, pair) for index, pair in enumerate(job["pairs"])]
        traci.close()
    json.dump(followers, sys.stdout)


main()
