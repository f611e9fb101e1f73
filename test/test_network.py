import importlib
import os
import subprocess
import sys

import pytest

from sal_ros.errors import SalError
from sal_ros.network import joined, keep_on_loopback, tuned
from sal_ros.resources import share
from sal_ros.robot.profile import Network

SOCKETS = """
import psutil
from sal_ros.nodes.client import connect
with connect(""):
    print(*{each.laddr.ip for each in psutil.Process().net_connections()})
"""
ANOTHER_ADDRESS = (
    (share() / "config/fastdds-loopback.xml")
    .read_text()
    .replace("127.0.0.1", "127.0.0.2")
    .replace('"loopback"', '"other"')
    .replace(">udp<", ">other<")
)


@pytest.mark.graph
def test_a_shell_that_is_set_up_for_a_labs_network_still_leaves_us_on_loopback(tmp_path):
    (tmp_path / "DEFAULT_FASTRTPS_PROFILES.xml").write_text(ANOTHER_ADDRESS)
    shell = os.environ | {
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST",
        "ROS_STATIC_PEERS": "127.0.0.2",
        "ROS_DISCOVERY_SERVER": "127.0.0.2:11811",
        "RMW_IMPLEMENTATION": "rmw_cyclonedds_cpp",
        "FASTRTPS_DEFAULT_PROFILES_FILE": "",
    }
    addresses = subprocess.check_output(
        [sys.executable, "-c", SOCKETS], env=shell, cwd=tmp_path, text=True
    )
    assert addresses.split() == ["127.0.0.1"]


def test_a_profiles_network_holds_while_it_is_joined_and_no_longer():
    before = dict(os.environ)
    with joined(Network(middleware="cyclonedds"), "lab"):
        keep_on_loopback()
        assert os.environ["RMW_IMPLEMENTATION"] == "rmw_cyclonedds_cpp"
        assert '<NetworkInterface address="127.0.0.1"/>' in os.environ["CYCLONEDDS_URI"]
    assert os.environ == before


def test_a_network_that_the_user_has_chosen_needs_no_file_of_ours(monkeypatch):
    monkeypatch.setenv("SAL_NETWORK", "fastdds")
    monkeypatch.delenv("FASTRTPS_DEFAULT_PROFILES_FILE")
    before = dict(os.environ)
    with tuned(pictures=False, sought=True):
        assert os.environ == before


def test_a_keystore_is_enforced_for_every_process(tmp_path):
    with pytest.raises(SalError, match=r"create_enclave .* /lab"):
        joined(Network(keystore=tmp_path), "lab").__enter__()
    (tmp_path / "enclaves/lab").mkdir(parents=True)
    (tmp_path / "enclaves/lab/key.pem").touch()
    with joined(Network(keystore=tmp_path), "lab") as variables:
        assert variables["ROS_SECURITY_STRATEGY"] == "Enforce"
        assert variables["ROS_SECURITY_ENCLAVE_OVERRIDE"] == "/lab"


@pytest.mark.parametrize("text", [None, "<profiles>"])
@pytest.mark.parametrize("node", ["guard", "perception"])
def test_no_node_starts_without_its_fast_dds_file(tmp_path, monkeypatch, capsys, text, node):
    if text:
        (tmp_path / "dds.xml").write_text(text)
    monkeypatch.setenv("SAL_NETWORK", "fastdds")
    monkeypatch.setenv("FASTRTPS_DEFAULT_PROFILES_FILE", str(tmp_path / "dds.xml"))
    with pytest.raises(SystemExit, match="2"):
        importlib.import_module(f"sal_ros.nodes.{node}").main()
    assert "dds.xml" in capsys.readouterr().err


def test_an_installation_that_has_lost_its_fast_dds_file_joins_no_network(tmp_path, monkeypatch):
    monkeypatch.setattr("sal_ros.network.share", lambda: tmp_path)
    monkeypatch.setattr(os, "environ", os.environ.copy())
    with pytest.raises(SalError, match="would reach the whole network"):
        keep_on_loopback()
