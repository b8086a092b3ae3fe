from tsg.cli import main

main()
