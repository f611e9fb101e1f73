from sal_ros.cli import main

main()
