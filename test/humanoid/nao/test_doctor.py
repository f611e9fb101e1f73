import subprocess
import sys


def test_the_doctor_tells_whether_a_nao_answers(nao, tmp_path):
    profile = tmp_path / "lab.yaml"
    profile.write_text(f"nao: {{host: 127.0.0.1, port: {nao.port}}}")
    doctor = [sys.executable, "-m", "sal_ros", "doctor", profile]
    assert "NAOqi 2.8.7.4 answers" in subprocess.check_output(doctor, text=True)
    nao.switch_off()
    ended = subprocess.run(doctor, capture_output=True, text=True, check=False)
    assert ended.returncode == 1
    assert "No NAO answers" in ended.stdout
