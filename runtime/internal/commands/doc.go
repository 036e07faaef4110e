// Package commands has a package for each subject of the command line. Its tests run commands of several together.
package commands
